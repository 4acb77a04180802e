plugin_sources += {
  'structure': files(
    'aliasing.cpp',
    'channels.cpp',
    'leaves.cpp',
    'names.cpp',
    'parameters.cpp',
    'plugin.cpp',
    'recursion.cpp',
    'signatures.cpp',
    'threads.cpp',
  ),
}

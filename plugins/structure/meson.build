plugin_sources += {
  'structure': files(
    'aliasing.cpp',
    'channels.cpp',
    'names.cpp',
    'origins.cpp',
    'parameters.cpp',
    'plugin.cpp',
    'recursion.cpp',
    'signatures.cpp',
    'threads.cpp',
  ),
}

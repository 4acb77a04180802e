plugin_sources += {
  'composite': files(
    'attributes.cpp',
    'consistency.cpp',
    'contracts.cpp',
    'description.cpp',
    'isolation.cpp',
    'leak_tracer.cpp',
    'plugin.cpp',
    'recursion.cpp',
    'signature.cpp',
  ),
}

plugin_sources += {
  'gpu': files(
    'broadcasts.cpp',
    'deadlocks.cpp',
    'layouts.cpp',
    'plugin.cpp',
    'reshapes.cpp',
    'routes.cpp',
  ),
}

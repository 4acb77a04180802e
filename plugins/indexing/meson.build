plugin_sources += {
  'indexing': files(
    'access.cpp',
    'false_promise.cpp',
    'origins.cpp',
    'out_of_bounds.cpp',
    'overflow.cpp',
    'plugin.cpp',
    'walks.cpp',
  ),
}

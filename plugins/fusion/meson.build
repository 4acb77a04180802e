plugin_sources += {
  'fusion': files(
    'body.cpp',
    'isolation.cpp',
    'layouts.cpp',
    'ownership.cpp',
    'plugin.cpp',
    'signature.cpp',
  ),
}

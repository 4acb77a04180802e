plugin_sources += {
  'policy': files(
    'calls.cpp',
    'name_filter.cpp',
    'ops.cpp',
    'parameters.cpp',
    'plugin.cpp',
    'sizes.cpp',
    'types.cpp',
  ),
}

plugin_sources += {
  'random': files(
    'draws.cpp',
    'generators.cpp',
    'independence.cpp',
    'key_reuse.cpp',
    'loop_invariant_key.cpp',
    'plugin.cpp',
    'walks.cpp',
    'words.cpp',
  ),
}

plugin_sources += {
  'numerics': files(
    'plugin.cpp',
    'precision/constant_overflow.cpp',
    'precision/floats.cpp',
    'precision/inexact_count.cpp',
    'precision/narrow_accumulator.cpp',
    'precision/outer_broadcast.cpp',
    'precision/vanished_epsilon.cpp',
    'precision/walk.cpp',
  ),
}

plugin_sources += {
  'numerics': files(
    'plugin.cpp',
    'text.cpp',
    'walk.cpp',
    'precision/constant_overflow.cpp',
    'precision/floats.cpp',
    'precision/inexact_count.cpp',
    'precision/narrow_accumulator.cpp',
    'precision/outer_broadcast.cpp',
    'precision/vanished_epsilon.cpp',
    'singularities/bounds.cpp',
    'singularities/guards.cpp',
    'singularities/nan_gradient.cpp',  # Before the rules that leave its findings alone.
    'singularities/probabilities.cpp',
    'singularities/probability_logs.cpp',
    'singularities/sources.cpp',
    'singularities/trial.cpp',
    'singularities/unit_axis.cpp',
    'singularities/unshifted_exp.cpp',
    'singularities/zero_gradient.cpp',
  ),
}

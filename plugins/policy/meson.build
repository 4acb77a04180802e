plugin_sources += {
  # `budgets.cpp` must be first, since checks run in the order of their definitions.
  'policy': files(
    'budgets.cpp',
    'calls.cpp',
    'name_filter.cpp',
    'ops.cpp',
    'parameters.cpp',
    'plugin.cpp',
    'sizes.cpp',
    'types.cpp',
  ) + cost_model_sources,
}

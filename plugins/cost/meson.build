# The policy plugin holds these figures against its budgets.
cost_model_sources = files(
  'memory/buffer_tracker.cpp',
  'memory/control_flow.cpp',
  'memory/in_place.cpp',
  'memory/peak.cpp',
  'memory/signature.cpp',
  'memory/stepper.cpp',
  'work/collectives.cpp',
  'work/matmuls.cpp',
  'work/other_flops.cpp',
  'work/work.cpp',
)
plugin_sources += {
  'cost': cost_model_sources + files('memory_tables.cpp', 'origins.cpp', 'plugin.cpp', 'work_tables.cpp'),
}

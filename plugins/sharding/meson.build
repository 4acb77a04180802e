plugin_sources += {
  'sharding': files(
    'annotations.cpp',
    'axes.cpp',
    'collectives.cpp',
    'computations.cpp',
    'control_flow.cpp',
    'donation.cpp',
    'factors.cpp',
    'grid.cpp',
    'manual_shapes.cpp',
    'mesh.cpp',
    'plugin.cpp',
    'propagation.cpp',
    'shardy.cpp',
    'tiling.cpp',
  ),
}

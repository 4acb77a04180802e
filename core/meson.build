# All that a plugin sees of hlocheck.
sdk_dep = declare_dependency(include_directories: include_directories('include'))

core_sources = files(
  'read.cpp',
  'support/format.cpp',
  'support/nearest.cpp',
)
subdir('file')
subdir('hlo')
subdir('ir')
subdir('proto')
subdir('rewrite')
subdir('sharding')

core_lib = static_library(
  'core',
  core_sources,
  include_directories: root_includes,
  dependencies: [sdk_dep, fmt_dep, zlib_dep],
)
core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: root_includes,
  dependencies: [sdk_dep, fmt_dep, zlib_dep],
)

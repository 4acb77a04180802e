# All that a plugin sees of hlocheck.
sdk_dep = declare_dependency(include_directories: include_directories('include'))
install_subdir('include/hlocheck', install_dir: include_dir)
configure_file(
  input: 'hlocheck.pc.in',
  output: 'hlocheck.pc',
  configuration: {'version': meson.project_version(), 'bindir': fs.name(get_option('bindir'))},
  install_dir: tree / 'lib/pkgconfig',
)

core_sources = []
subdir('support')
subdir('ir')
subdir('rewrite')
subdir('formats')
subdir('analysis')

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

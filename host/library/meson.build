library_link_args = lean_link_args + ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map']
libhlocheck = shared_library(
  'hlocheck',
  'c_api.cpp',
  cpp_args: version_arg,
  dependencies: engine_dep,
  link_args: library_link_args,
  link_depends: 'exports.map',
  # A wheel can hold no symbolic link.
  kwargs: get_option('wheel') ? {} : {'soversion': '1'},
  install: true,
  install_dir: tree / 'lib',
)
libhlocheck_dep = declare_dependency(link_with: libhlocheck, dependencies: sdk_dep)
configure_file(
  input: 'libhlocheck.pc.in',
  output: 'libhlocheck.pc',
  configuration: {'version': meson.project_version()},
  install_dir: tree / 'lib/pkgconfig',
)

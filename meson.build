project(
  'hlocheck',
  ['c', 'cpp'],
  version: '1.1.0',
  license: 'Apache-2.0',
  meson_version: '>=1.0.0',
  default_options: [
    # -O3 runs no faster, and takes longer to build.
    'optimization=2',
    'debug=false',
    'c_std=c11',
    'cpp_std=c++20',
    'warning_level=2',
    # Several times faster to build from scratch, which is how most people build it.
    'unity=on',
    'unity_size=24',
  ],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  ['-Wno-missing-field-initializers', '-ffunction-sections', '-fdata-sections', '-fvisibility=hidden'],
  language: ['c', 'cpp'],
)

# g++ 12 wrongly warns about `"text" + std::string()`, wherever it happens to inline that.
if cpp.get_id() == 'gcc' and cpp.version().startswith('12.')
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

# Pipelines start hlocheck thousands of times, and loading shared libraries would double the time
# for a small file. So the C++ runtime and zlib are linked in, and fmt, spdlog and toml++ are used as headers.
lean_link_args = ['-Wl,--gc-sections', '-Wl,-z,noseparate-code']
if get_option('static_runtime') and get_option('b_sanitize') == 'none'
  lean_link_args += cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

# Each header, with the Debian package and the conda-forge package that have it.
libraries = {
  'CLI/CLI.hpp': ['libcli11-dev', 'cli11'],
  'fmt/core.h': ['libfmt-dev', 'fmt'],
  'protozero/pbf_reader.hpp': ['libprotozero-dev', ''],
  'rapidjson/writer.h': ['rapidjson-dev', 'rapidjson'],
  'spdlog/spdlog.h': ['libspdlog-dev', 'spdlog'],
  'toml++/toml.h': ['libtomlplusplus-dev', 'tomlplusplus'],
  'tsl/robin_map.h': ['robin-map-dev', 'tsl_robin_map'],
  'zlib.h': ['zlib1g-dev', 'zlib'],
}
if get_option('tests')
  libraries += {'doctest/doctest.h': ['doctest-dev', 'doctest'], 'rapidcheck.h': ['librapidcheck-dev', 'rapidcheck']}
endif
for_apt = []
for_conda = []
foreach header, packages : libraries
  if not cpp.has_header(header)
    for_apt += packages[0]
    for_conda += packages[1]
  endif
endforeach
if for_apt != []
  error(
    'Some libraries are missing. Install them with one of these:\n  sudo apt install',
    ' '.join(for_apt) + '\n  conda install -c conda-forge',
    ' '.join(for_conda) + ('' in for_conda ? '\nconda-forge lacks protozero, which is only headers: name its `include` folder in CPPFLAGS.' : ''),
  )
endif
fmt_dep = declare_dependency(compile_args: '-DFMT_HEADER_ONLY')
spdlog_dep = declare_dependency(compile_args: '-DSPDLOG_FMT_EXTERNAL', dependencies: fmt_dep)
zlib_dep = dependency('zlib', static: get_option('static_runtime'))
threads_dep = dependency('threads')

root_includes = include_directories('.')

fs = import('fs')

# The program finds its plugins and headers from its own path, so these folders are fixed. A wheel
# can reach an environment's prefix only through `datadir`, which there stands for the prefix.
tree = get_option('wheel') ? get_option('datadir') : fs.parent(get_option('bindir'))
plugin_dir = tree / 'lib/hlocheck/plugins'
include_dir = tree / 'include'
data_dir = tree / 'share'
man_dir = get_option('wheel') ? data_dir / 'man' : get_option('mandir')

# Links give the build folder the same layout, so that the program runs in place.
build_root = meson.project_build_root()
run_command('mkdir', '-p', build_root / 'lib/hlocheck', check: true)
run_command('ln', '-sfT', '../../plugins', build_root / 'lib/hlocheck/plugins', check: true)
run_command('ln', '-sfT', meson.project_source_root() / 'core/include', build_root / 'include', check: true)

install_subdir('docs', install_dir: data_dir / 'doc/hlocheck', strip_directory: true)

subdir('configs')
subdir('core')
subdir('plugins')
subdir('host')
if get_option('tests')
  subdir('tests')
endif

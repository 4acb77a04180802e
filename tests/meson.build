cpp.has_header('doctest/doctest.h', required: true)
test_dep = declare_dependency(
  link_with: static_library('doctest_main', 'doctest_main.cpp', override_options: ['optimization=0']),
  include_directories: root_includes,
)
# Test code is slow to optimize and gains nothing from it.
test_options = ['optimization=0']

unit_sources = files(
  'unit/escape_test.cpp',
)
unit_tests = executable(
  'unit_tests',
  unit_sources,
  dependencies: [test_dep, host_dep],
  override_options: test_options,
)
test('unit', unit_tests, timeout: 300)

cli_sources = files(
  'cli/check_test.cpp',
  'cli/harness.cpp',
  'cli/profile_test.cpp',
)
cli_tests = executable(
  'cli_tests',
  cli_sources,
  cpp_args: [
    '-DHLOCHECK_BUILD_DIR="@0@"'.format(meson.project_build_root()),
    '-DHLOCHECK_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
  ],
  dependencies: test_dep,
  override_options: test_options,
)
test('cli', cli_tests, depends: [hlocheck, bundled_plugins], timeout: 300)

test(
  'cases',
  hlocheck,
  args: ['plugin', 'test', '--every-rule', meson.current_source_dir() / 'cases'],
  depends: bundled_plugins,
  timeout: 300,
)


# For what holds no code of the product, and would only be slower to build.
unsanitized = '-fno-sanitize=all'
test_dep = declare_dependency(
  link_with: static_library('doctest_main', 'doctest_main.cpp', cpp_args: unsanitized, override_options: ['optimization=0']),
  include_directories: root_includes,
)
# Test code is slow to optimize and gains nothing from it.
test_options = ['optimization=0']
folder_args = [
  '-DHLOCHECK_BUILD_DIR="@0@"'.format(meson.project_build_root()),
  '-DHLOCHECK_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
]

subdir('abi')
subdir('install')
subdir('library')

python = find_program('python3')
test('layout', python, args: files('layout.py'))
# `./dev test` installs pytest. The tests that need JAX are skipped without it.
test(
  'python',
  find_program('pytest-3', 'pytest', required: false, disabler: true),
  args: ['-q', '-p', 'no:cacheprovider', meson.current_source_dir() / 'python'],
  env: {'PYTHONPATH': build_root / 'python', 'PYTHONDONTWRITEBYTECODE': '1'},
  depends: [libhlocheck, program_library, bundled_plugins, example_plugins],
  timeout: 300,
)
subdir('benchmarks')
subdir('conformance')
if get_option('fuzzers')
  subdir('fuzz')
endif

unit_sources = files(
  'unit/binary_test.cpp',
  'unit/bytecode_expansion_test.cpp',
  'unit/check_property_test.cpp',
  'unit/comparison_property_test.cpp',
  'unit/devices_test.cpp',
  'unit/diff_test.cpp',
  'unit/escape_test.cpp',
  'unit/fix_property_test.cpp',
  'unit/flow_property_test.cpp',
  'unit/hlo_scanning_test.cpp',
  'unit/memo_test.cpp',
  'unit/mlir_reader_test.cpp',
  'unit/op_table_test.cpp',
  'unit/outline_property_test.cpp',
  'unit/outline_test.cpp',
  'unit/repeats_test.cpp',
  'unit/replace_file_test.cpp',
  'unit/rewrite_hlo_test.cpp',
  'unit/rewrite_mlir_test.cpp',
  'unit/sharding_test.cpp',
)
unit_tests = executable(
  'unit_tests',
  unit_sources,
  cpp_args: folder_args,
  dependencies: [test_dep, host_dep, cpp.find_library('rapidcheck')],
  override_options: test_options,
)
test('unit', unit_tests, depends: bundled_plugins, suite: 'behaviour', timeout: 600)

cli_sources = files(
  'cli/advice_test.cpp',
  'cli/baseline_test.cpp',
  'cli/check_test.cpp',
  'cli/collectives_test.cpp',
  'cli/containment_test.cpp',
  'cli/cost_test.cpp',
  'cli/diff_test.cpp',
  'cli/dumps_test.cpp',
  'cli/fix_test.cpp',
  'cli/formats_test.cpp',
  'cli/graph_test.cpp',
  'cli/harness.cpp',
  'cli/inputs_test.cpp',
  'cli/plugin_author_test.cpp',
  'cli/policy_test.cpp',
  'cli/profile_test.cpp',
  'cli/report_test.cpp',
  'cli/saved_files_test.cpp',
  'cli/shards_test.cpp',
  'cli/toolchains_test.cpp',
)
cli_tests = executable(
  'cli_tests',
  cli_sources,
  cpp_args: [
    unsanitized,
    folder_args,
  ],
  dependencies: test_dep,
  override_options: test_options,
)
scripted_edits = shared_module(
  'scripted-edits',
  'cli/scripted_edits_plugin.cpp',
  name_prefix: '',
  dependencies: sdk_dep,
  override_options: test_options,
)
slips_plugin = shared_module('slips', 'cli/slips_plugin.cpp', name_prefix: '', dependencies: sdk_dep, override_options: test_options)
test('cli', cli_tests, depends: [hlocheck, bundled_plugins, scripted_edits, slips_plugin, unruly_plugin], suite: 'behaviour', timeout: 600)

test(
  'cases',
  hlocheck,
  args: ['plugin', 'test', '--every-rule', meson.current_source_dir() / 'cases'],
  depends: bundled_plugins,
  suite: 'behaviour',
  verbose: true,
  timeout: 600,
)

test(
  'examples',
  hlocheck,
  args: ['plugin', 'test', '--every-rule', '--plugin-dir', build_root / 'plugins/examples', example_folders],
  workdir: meson.project_source_root() / 'plugins/examples',
  depends: [bundled_plugins, example_plugins],
)

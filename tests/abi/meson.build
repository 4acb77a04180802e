# Nothing in frozen/ ever changes. It has ABI 1.0, and a folder for each later release.
subdir('frozen')
subdir('examples')

# Its crashes are for hlocheck to catch, not a sanitizer.
unruly_plugin = shared_module(
  'unruly',
  'unruly_plugin.cpp',
  name_prefix: '',
  cpp_args: '-fno-sanitize=all',
  dependencies: sdk_dep,
  override_options: test_options,
)

test('exports', find_program('exports.sh'), args: bundled_plugins, suite: 'abi')

# `./dev test` installs these tools. Elsewhere, a test whose tool is missing is left out.
gcc = find_program('gcc', required: false, disabler: true)
clang = find_program('clang', required: false, disabler: true)
abidiff = find_program('abidiff', required: false, disabler: true)
test('headers-gcc', find_program('headers.sh'), args: gcc.full_path(), suite: 'abi', timeout: 300)
test('headers-clang', find_program('headers.sh'), args: clang.full_path(), suite: 'abi', timeout: 300)
test('abidiff', find_program('abidiff.sh'), args: [abidiff.full_path(), gcc.full_path()], suite: 'abi', timeout: 300)

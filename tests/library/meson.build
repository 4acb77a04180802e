library_tests = executable(
  'library_tests',
  'library_test.cpp',
  cpp_args: folder_args,
  dependencies: [test_dep, libhlocheck_dep, threads_dep],
  override_options: test_options,
)
test('library', library_tests, depends: bundled_plugins, suite: 'behaviour')
test('library-symbols', find_program('symbols.sh'), args: libhlocheck, suite: 'abi')

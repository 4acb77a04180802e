# Built by `./dev fuzz`, which has the compiler flags that these need.
fuzz_targets = {
  'hlo': ['reader_fuzzer.cpp', '-DFUZZED_KIND=kHloText'],
  'mlir': ['reader_fuzzer.cpp', '-DFUZZED_KIND=kMlirText'],
  'proto': ['reader_fuzzer.cpp', '-DFUZZED_KIND=kHloProto'],
  'bytecode': ['reader_fuzzer.cpp', '-DFUZZED_KIND=kMlirBytecode'],
  'gzip': ['reader_fuzzer.cpp', '-DFUZZED_KIND=kOther'],
  'profile': ['profile_fuzzer.cpp', []],
  'fix': ['fix_fuzzer.cpp', []],
}

foreach name, parts : fuzz_targets
  executable(
    name,
    parts[0],
    cpp_args: [parts[1], '-DHLOCHECK_BUILD_DIR="@0@"'.format(build_root)],
    dependencies: host_dep,
    link_args: '-fsanitize=fuzzer',
    export_dynamic: true,
  )
endforeach

# `./dev fuzz` builds these with the compiler flags that guide a fuzzer.
text_mutator = static_library('text_mutator', 'text_mutator.cpp', cpp_args: unsanitized)

fuzz_targets = {
  'hlo': ['reader_fuzzer.cpp', '-DFUZZED_FORMAT="hlo"', text_mutator],
  'mlir': ['reader_fuzzer.cpp', '-DFUZZED_FORMAT="mlir"', text_mutator],
  'proto': ['reader_fuzzer.cpp', '-DFUZZED_FORMAT="proto"', []],
  'bytecode': ['reader_fuzzer.cpp', '-DFUZZED_FORMAT="bytecode"', []],
  'wrapper': ['reader_fuzzer.cpp', '-DFUZZED_FORMAT="wrapper"', []],
  'diff': ['diff_fuzzer.cpp', [], text_mutator],
  'profile': ['profile_fuzzer.cpp', [], []],
  'fix': ['fix_fuzzer.cpp', [], text_mutator],
}

foreach name, parts : fuzz_targets
  executable(
    name,
    parts[0],
    cpp_args: [parts[1], '-DHLOCHECK_BUILD_DIR="@0@"'.format(build_root)],
    dependencies: host_dep,
    link_whole: parts[2],
    link_args: '-fsanitize=fuzzer',
    export_dynamic: true,
  )
endforeach

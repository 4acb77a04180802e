embedded_files = ''
foreach path : [
  '.gitignore',
  'meson.build',
  'plugin.c',
  'plugin.cpp',
  'plugin.py',
  'tests/hlocheck.toml',
  'tests/rank.hlo',
  'tests/rank.mlir',
  'tests/rank_raised.hlo',
]
  embedded_files += '{"' + path + '", R"file(' + fs.read('template' / path + '.in') + ')file"},\n'
endforeach

program_sources += configure_file(
  input: 'templates.cpp.in',
  output: 'templates.cpp',
  configuration: {'files': embedded_files},
)

core_sources += files(
  'format_table.cpp',
  'gzip.cpp',
  'other_files.cpp',
  'pasted_text.cpp',
  'read.cpp',
  'split.cpp',
  'wrappers.cpp',
  'scanning/reserve.cpp',
)
subdir('hlo')
subdir('mlir')

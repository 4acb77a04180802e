core_sources += files(
  'gzip.cpp',
  'pasted_text.cpp',
  'recognize.cpp',
  'split.cpp',
  'wrappers.cpp',
)

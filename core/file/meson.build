core_sources += files(
  'gzip.cpp',
  'recognize.cpp',
  'split.cpp',
  'wrappers.cpp',
)

core_sources += files(
  'gzip.cpp',
  'recognize.cpp',
)

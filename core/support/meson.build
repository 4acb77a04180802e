core_sources += files(
  'format.cpp',
  'nearest.cpp',
)

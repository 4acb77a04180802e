core_sources += files(
  'envelope.cpp',
)

core_sources += files(
  'builder.cpp',
  'decoded_elements.cpp',
  'input.cpp',
  'locate.cpp',
  'module.cpp',
  'origin.cpp',
  'reader_rules.cpp',
  'type_text.cpp',
  'uses.cpp',
  'vocabulary.cpp',
)

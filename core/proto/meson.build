core_sources += files(
  'attribute_sources.cpp',
  'attributes.cpp',
  'details.cpp',
  'devices.cpp',
  'envelope.cpp',
  'index.cpp',
  'literals.cpp',
  'message.cpp',
  'ops.cpp',
  'reader.cpp',
  'records.cpp',
  'shapes.cpp',
)

core_sources += files(
  'attribute_values.cpp',
  'changes.cpp',
  'diff.cpp',
  'literal_text.cpp',
  'names.cpp',
  'op_order.cpp',
  'outline.cpp',
  'outline_text.cpp',
  'revision.cpp',
  'rewrite.cpp',
  'scan.cpp',
  'splices.cpp',
)

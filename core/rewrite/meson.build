core_sources += files(
  'changes.cpp',
  'diff.cpp',
  'hlo_attributes.cpp',
  'hlo_speller.cpp',
  'literal_text.cpp',
  'revision.cpp',
  'rewrite.cpp',
  'scan.cpp',
  'splices.cpp',
)

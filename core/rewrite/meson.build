core_sources += files(
  'changes.cpp',
  'diff.cpp',
  'literal_text.cpp',
  'revision.cpp',
  'rewrite.cpp',
  'scan.cpp',
  'splices.cpp',
)

library_sources += files(
  'escape.cpp',
  'table.cpp',
  'words.cpp',
)

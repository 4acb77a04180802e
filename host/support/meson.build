library_sources += files(
  'escape.cpp',
  'heap.cpp',
  'table.cpp',
  'words.cpp',
)

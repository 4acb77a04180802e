library_sources += files(
  'attribute_texts.cpp',
  'comparison.cpp',
  'comparison_report.cpp',
  'matching.cpp',
  'module_graph.cpp',
)

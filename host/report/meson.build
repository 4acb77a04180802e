library_sources += files(
  'baseline_entry.cpp',
  'identity.cpp',
  'json.cpp',
  'junit.cpp',
  'recurrence.cpp',
  'reporter.cpp',
  'sarif.cpp',
  'source_lines.cpp',
  'tables.cpp',
  'terminal.cpp',
  'text.cpp',
  'wording.cpp',
)

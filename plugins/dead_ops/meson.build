plugin_sources += {
  'dead-ops': files('obligations.cpp', 'plugin.cpp', 'removal_edits.cpp', 'sweep.cpp'),
}

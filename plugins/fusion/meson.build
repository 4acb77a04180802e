plugin_sources += {
  'fusion': files('body.cpp', 'isolation.cpp', 'ownership.cpp', 'plugin.cpp', 'signature.cpp'),
}

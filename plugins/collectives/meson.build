plugin_sources += {
  'collectives': files(
    'deadlock.cpp',
    'divergent.cpp',
    'false_replication.cpp',
    'groups.cpp',
    'plugin.cpp',
    'rendezvous.cpp',
  ),
}

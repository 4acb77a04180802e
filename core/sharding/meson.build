core_sources += files(
  'from_hlo.cpp',
  'from_shardy.cpp',
  'shard_table.cpp',
  'sharding.cpp',
  'sharding_table.cpp',
)

core_sources += files(
  'sharding/from_hlo.cpp',
  'sharding/from_shardy.cpp',
  'sharding/shard_table.cpp',
  'sharding/sharding.cpp',
  'sharding/sharding_table.cpp',
)

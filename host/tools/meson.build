program_sources += files(
  'baseline/baseline.cpp',
  'baseline/baseline_file.cpp',
  'blame/blame_report.cpp',
  'blame/op_query.cpp',
  'blame/timeline.cpp',
  'graph/dot.cpp',
  'graph/neighbourhood.cpp',
  'graph/render.cpp',
  'shards/shard_list.cpp',
  'shards/shard_output.cpp',
  'testing/coverage.cpp',
  'testing/test_case.cpp',
  'testing/vetting.cpp',
)
subdir('diff')
subdir('scaffold')

embedded_profiles = ''
foreach name : bundled_profiles
  text = fs.read(meson.project_source_root() / 'configs' / name + '.toml')
  embedded_profiles += '{"' + name + '", R"toml(' + text + ')toml"},\n'
endforeach

host_sources = [
  configure_file(
    input: 'profile/bundled.cpp.in',
    output: 'bundled_profiles.cpp',
    configuration: {'profiles': embedded_profiles},
  ),
]
host_sources += files(
  'baseline/baseline.cpp',
  'baseline/baseline_file.cpp',
  'baseline/entry.cpp',
  'check/batch.cpp',
  'check/check_file.cpp',
  'check/inputs.cpp',
  'check/overwrite.cpp',
  'check/parallel.cpp',
  'commands/blame.cpp',
  'commands/check.cpp',
  'commands/config.cpp',
  'commands/fix.cpp',
  'commands/graph.cpp',
  'commands/plugin_list.cpp',
  'commands/plugin_new.cpp',
  'commands/plugin_test.cpp',
  'commands/rules.cpp',
  'commands/shards.cpp',
  'dumps/dump_name.cpp',
  'dumps/op_query.cpp',
  'dumps/timeline.cpp',
  'fix/fix_module.cpp',
  'graph/dot.cpp',
  'graph/neighbourhood.cpp',
  'graph/render.cpp',
  'isolate/isolate.cpp',
  'isolate/report_codec.cpp',
  'isolate/worker.cpp',
  'plugins/api_attributes.cpp',
  'plugins/api_reporting.cpp',
  'plugins/api_sharding.cpp',
  'plugins/api_text.cpp',
  'plugins/crash_guard.cpp',
  'plugins/edit_import.cpp',
  'plugins/host_api.cpp',
  'plugins/ignore_comments.cpp',
  'plugins/installation.cpp',
  'plugins/loader.cpp',
  'plugins/plan.cpp',
  'plugins/plugin.cpp',
  'plugins/replaced.cpp',
  'plugins/run.cpp',
  'plugins/runner.cpp',
  'plugins/supervisor.cpp',
  'plugins/target.cpp',
  'profile/file_patterns.cpp',
  'profile/options.cpp',
  'profile/planner.cpp',
  'profile/profile.cpp',
  'profile/resolver.cpp',
  'profile/settings.cpp',
  'profile/toml_value.cpp',
  'report/blame_report.cpp',
  'report/file_report.cpp',
  'report/identity.cpp',
  'report/json.cpp',
  'report/junit.cpp',
  'report/op_finder.cpp',
  'report/recurrence.cpp',
  'report/reporter.cpp',
  'report/run_report.cpp',
  'report/sarif.cpp',
  'report/signature.cpp',
  'report/terminal.cpp',
  'report/text.cpp',
  'report/unchecked.cpp',
  'report/wording.cpp',
  'shards/shard_list.cpp',
  'shards/shard_output.cpp',
  'support/escape.cpp',
  'support/file_attributes.cpp',
  'support/file_lock.cpp',
  'support/interruptions.cpp',
  'support/output.cpp',
  'support/progress.cpp',
  'support/replace_file.cpp',
  'support/table.cpp',
  'support/words.cpp',
  'testing/coverage.cpp',
  'testing/test_case.cpp',
  'testing/vetting.cpp',
)

subdir('scaffold')

version_arg = '-DHLOCHECK_VERSION="@0@"'.format(meson.project_version())
host_libraries = [core_dep, spdlog_dep, threads_dep, dependency('dl')]
host_lib = static_library('host', host_sources, cpp_args: version_arg, dependencies: host_libraries)
# These hold CLI11, toml++ and spdlog. They run once, so less code to load is what makes them faster.
start_up_lib = static_library(
  'start_up',
  ['cli/arguments.cpp', 'profile/toml_parser.cpp', 'support/log.cpp'],
  cpp_args: version_arg,
  dependencies: host_libraries,
  override_options: get_option('optimization') == '3' ? ['optimization=s'] : [],
)
host_dep = declare_dependency(link_with: [host_lib, start_up_lib], dependencies: host_libraries)

hlocheck = executable('hlocheck', 'main.cpp', dependencies: host_dep, link_args: lean_link_args, install: true)
alias_target('program', hlocheck, bundled_plugins)

subdir('manual')

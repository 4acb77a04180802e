embedded_profiles = ''
foreach name : bundled_profiles
  text = fs.read(meson.project_source_root() / 'configs' / name + '.toml')
  embedded_profiles += '{"' + name + '", R"toml(' + text + ')toml"},\n'
endforeach

# The first go into libhlocheck and the program, and the second only into the program.
library_sources = [
  configure_file(
    input: 'engine/profile/bundled.cpp.in',
    output: 'bundled_profiles.cpp',
    configuration: {'profiles': embedded_profiles},
  ),
]
program_sources = []
subdir('support')
subdir('engine')
subdir('report')
subdir('tools')
subdir('cli')

version_arg = '-DHLOCHECK_VERSION="@0@"'.format(meson.project_version())
# toml++, CLI11 and spdlog run once, so less code to load is what makes them faster.
run_once = get_option('optimization') in ['2', '3'] ? ['optimization=s'] : []

engine_args = [version_arg, '-DHLOCHECK_BUNDLED_PLUGINS="@0@"'.format(' '.join(plugin_sources.keys()))]
engine_libraries = [core_dep, threads_dep, dependency('dl')]
engine_dep = declare_dependency(
  link_with: [
    static_library('engine', library_sources, cpp_args: engine_args, dependencies: engine_libraries),
    static_library(
      'toml',
      'engine/profile/toml_parser.cpp',
      dependencies: engine_libraries,
      override_options: run_once,
    ),
  ],
  dependencies: engine_libraries,
)
host_dep = declare_dependency(
  link_with: static_library(
    'cli',
    [program_sources, 'cli/parser.cpp', 'cli/log.cpp'],
    cpp_args: version_arg,
    dependencies: [engine_dep, spdlog_dep],
    override_options: run_once,
  ),
  # Before glibc 2.34, timers are in a library of their own.
  dependencies: [engine_dep, cpp.find_library('rt', required: false)],
)

hlocheck = executable('hlocheck', 'cli/main.cpp', dependencies: host_dep, link_args: lean_link_args, install: true)
alias_target('program', hlocheck, bundled_plugins)

subdir('library')
subdir('python')
subdir('cli/manual')

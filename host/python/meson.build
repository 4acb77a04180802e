package_files = []
foreach name : [
  '__init__.py',
  '__main__.py',
  '_abi.py',
  '_api.py',
  '_command.py',
  '_discovery.py',
  '_edits.py',
  '_flow.py',
  '_library.py',
  '_module.py',
  '_plugin.py',
  '_pytest.py',
  '_report.py',
  '_rules.py',
  '_sources.py',
  '_view.py',
  '_watch.py',
  '_words.py',
  'py.typed',
]
  package_files += 'hlocheck' / name
endforeach
if get_option('wheel')
  import('python').find_installation().install_sources(package_files, subdir: 'hlocheck', pure: true)
endif

program_library = shared_module(
  'hlocheck-program',
  'program.cpp',
  dependencies: host_dep,
  link_args: library_link_args,
  override_options: run_once,
  install: get_option('wheel'),
  install_dir: tree / 'lib/hlocheck',
)

# With PYTHONPATH=build/python, the package runs in place.
run_command('mkdir', '-p', build_root / 'python', check: true)
foreach link, target : {
  'python/hlocheck': meson.current_source_dir() / 'hlocheck',
  'bin': 'host',
  'lib/libhlocheck.so': libhlocheck.full_path(),
  'lib/hlocheck/libhlocheck-program.so': program_library.full_path(),
}
  run_command('ln', '-sfT', target, build_root / link, check: true)
endforeach

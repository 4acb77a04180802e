write_manual = executable(
  'write_manual',
  ['completions.cpp', 'main.cpp', 'man_page.cpp'],
  cpp_args: version_arg,
  dependencies: host_dep,
  override_options: ['optimization=0'],
)
manual = custom_target(
  'manual',
  output: ['hlocheck.1', 'hlocheck', '_hlocheck', 'hlocheck.fish'],
  command: [write_manual, '@OUTPUT@'],
  install: true,
  install_dir: [
    man_dir / 'man1',
    data_dir / 'bash-completion/completions',
    data_dir / 'zsh/site-functions',
    data_dir / 'fish/vendor_completions.d',
  ],
)

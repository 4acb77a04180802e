test(
  'install',
  find_program('install.sh'),
  args: meson.project_build_root(),
  depends: [hlocheck, libhlocheck, bundled_plugins, manual],
  timeout: 600,
)
test('completions', find_program('completions.sh'), args: [hlocheck, manual], depends: bundled_plugins)
test('rule-reference', find_program('rule_reference.sh'), args: hlocheck, depends: bundled_plugins)

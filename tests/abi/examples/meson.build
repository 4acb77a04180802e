# The examples of 1.0 compile as they are against today's headers, and give what they gave.
old_examples = meson.current_source_dir() / '../frozen/examples'
old_example_plugins = []
foreach name, source : {'dot-padding': 'dot_padding/dot_padding.c', 'identity-ops': 'identity_ops/identity_ops.cpp'}
  old_example_plugins += shared_module(
    name,
    files('../frozen/examples' / source),
    name_prefix: '',
    dependencies: sdk_dep,
    override_options: test_options,
  )
endforeach
test(
  'old-examples',
  hlocheck,
  args: ['plugin', 'test', '--every-rule', '--plugin-dir', meson.current_build_dir(), old_examples],
  depends: [bundled_plugins, old_example_plugins],
  suite: 'abi',
)

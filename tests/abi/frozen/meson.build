tour_plugin = shared_module('tour', 'tour.c', name_prefix: '')
test(
  'frozen-plugin',
  hlocheck,
  args: ['plugin', 'test', '--plugin-dir', meson.current_build_dir(), files('tour.hlo')],
  depends: [bundled_plugins, tour_plugin],
  suite: 'abi',
)

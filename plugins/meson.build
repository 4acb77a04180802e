# Each folder adds `name: sources`. The shared objects all land in this folder.
plugin_sources = {}
foreach folder : ['structure', 'shape', 'fusion', 'composite', 'dead_ops', 'sharding', 'shards', 'cost', 'policy', 'gpu', 'numerics', 'indexing', 'random', 'collectives']
  subdir(folder)
endforeach

plugin_link_args = lean_link_args + ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map']

bundled_plugins = []
foreach name, sources : plugin_sources
  bundled_plugins += shared_module(
    name,
    sources,
    name_prefix: '',
    implicit_include_directories: false,
    dependencies: sdk_dep,
    link_args: plugin_link_args,
    link_depends: 'exports.map',
    install: true,
    install_dir: plugin_dir,
  )
endforeach

if get_option('tests')
  subdir('examples')
endif

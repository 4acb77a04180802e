# These are built into this folder, where the host looks only when --plugin-dir names it.
example_sources = {'identity-ops': files('identity_ops/identity_ops.cpp')}

example_plugins = []
foreach name, sources : example_sources
  example_plugins += shared_module(name, sources, name_prefix: '', dependencies: sdk_dep, link_args: lean_link_args)
endforeach

# These are built into this folder, where the host looks only when --plugin-dir names it.
example_sources = {
  'dot-padding': files('dot_padding/dot_padding.c'),
  'identity-ops': files('identity_ops/identity_ops.cpp'),
  'mark-softmax': files('mark_softmax/mark_softmax.cpp'),
}

example_plugins = []
foreach name, sources : example_sources
  example_plugins += shared_module(name, sources, name_prefix: '', dependencies: sdk_dep, link_args: lean_link_args)
endforeach
example_folders = ['dot_padding', 'identity_ops', 'mark_softmax']

rustc = find_program('rustc', required: false)
if rustc.found()
  example_plugins += custom_target(
    input: 'round_trip/round_trip.rs',
    output: 'round-trip.so',
    depend_files: 'round_trip/abi.rs',
    command: [rustc, '--edition=2021', '--crate-type=cdylib', '-Cpanic=abort', '@INPUT@', '-o', '@OUTPUT@'],
  )
  example_folders += 'round_trip'
endif

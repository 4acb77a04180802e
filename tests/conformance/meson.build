# Small modules whose verdicts come from the reference verifiers. The expected plugin, op and
# warnings are model-labelled, as are the verdicts of `toolchains`.
# docs/conformance.md has the runs that need jaxlib.
labelled_cases = []
foreach name : ['composite', 'dead-ops', 'field-reports', 'fusion', 'shape', 'sharding', 'strict', 'toolchains']
  labelled_cases += files('cases' / name + '.jsonl')
endforeach

test('conformance', python, args: [files('agree.py'), hlocheck, labelled_cases], depends: bundled_plugins, suite: 'behaviour', timeout: 600)

# These are built into the program, and are what `--profile` and `extends` can name.
bundled_profiles = [
  'compiled',
  'default',
  'strict',
  'tpu',
]

# These are built into the program, and are what `--profile` and `extends` can name.
bundled_profiles = [
  'compiled',
  'default',
  'gpu',
  'on-device',
  'strict',
  'suspicious',
  'tpu',
  'training',
]

foreach name : bundled_profiles + 'example'
  install_data(name + '.toml', install_dir: data_dir / 'hlocheck/profiles')
endforeach

benchmark('speed', python, args: [files('speed.py'), hlocheck], depends: [libhlocheck, bundled_plugins], timeout: 900, verbose: true)

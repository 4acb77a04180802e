plugin_sources += {'shards': files('plugin.cpp')}

#include "host/engine/plugins/loader.h"

#include <dlfcn.h>
#include <unwind.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/support.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

// A statically linked unwinder sets itself up on first use. Before that, catching an exception that
// a plugin's own unwinder has thrown would abort.
void WakeUnwinder() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

template <class Entry>
const hlocheck_plugin* Enter(Entry entry, std::string_view name, const std::string& path) {
  WakeUnwinder();
  const hlocheck_plugin* declared = nullptr;
  std::string reason = EscapedException([&] { declared = entry(&HostApi()); });
  if (const std::string refusal = TakeRefusal(); !refusal.empty()) {
    reason = "it refused to load: " + refusal;
  } else if (reason.empty() && declared == nullptr) {
    reason = "it refused to load";
  }
  if (!reason.empty()) RefusePlugin(name, path, reason);
  return declared;
}

const hlocheck_plugin& Declaration(std::string_view name, const std::string& path) {
  // Never closed: findings point into a plugin's declarations.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    throw Error(Format("cannot load plugin `{}` as a shared object: {}", name, dlerror()));
  }
  const auto entry =
      reinterpret_cast<decltype(&hlocheck_plugin_entry)>(dlsym(library, "hlocheck_plugin_entry"));
  if (entry == nullptr) {
    throw Error(Format("{} is no plugin: it does not export `hlocheck_plugin_entry`", path));
  }
  // A shared object is the process's, and the ABI promises it one call, whatever engines there are.
  static std::mutex mutex;
  static std::map<void*, const hlocheck_plugin*> entered;
  const std::lock_guard lock(mutex);
  const hlocheck_plugin*& declared = entered[library];
  if (declared == nullptr) declared = Enter(entry, name, path);
  return *declared;
}

}  // namespace

std::vector<std::string> PluginsIn(std::span<const std::string> folders, std::string_view ending) {
  std::set<std::string> names;
  for (const std::string& folder : folders) {
    std::error_code no_such_folder;
    for (const fs::path& file : fs::directory_iterator(folder, no_such_folder)) {
      if (file.extension() == ending && IsDeclarableName(file.stem().native())) {
        names.insert(file.stem());
      }
    }
  }
  return {names.begin(), names.end()};
}

PluginLoader::PluginLoader(PluginSources sources, DebugLog log)
    : sources_(std::move(sources)), log_(std::move(log)) {
  if (!sources_.bundled_folder.empty()) sources_.folders.push_back(sources_.bundled_folder);
}

bool PluginLoader::Has(std::string_view name) const {
  return FindEmbedded(name) != nullptr || !FindFile(name).empty();
}

std::vector<std::string> PluginLoader::Available() const {
  std::vector<std::string> names = PluginsIn(sources_.folders);
  for (const EmbeddedPlugin& plugin : sources_.embedded) {
    if (std::ranges::count(names, plugin.name) == 0) names.push_back(plugin.name);
  }
  return names;
}

const EmbeddedPlugin* PluginLoader::FindEmbedded(std::string_view name) const {
  const auto found = std::ranges::find(sources_.embedded, name, &EmbeddedPlugin::name);
  return found != sources_.embedded.end() && IsDeclarableName(name) ? &*found : nullptr;
}

std::string PluginLoader::FindFile(std::string_view name) const {
  if (!IsDeclarableName(name)) return {};
  for (const std::string& folder : sources_.folders) {
    std::string path = Format("{}/{}.so", folder, name);
    if (std::error_code ignored; fs::exists(path, ignored)) return path;
  }
  return {};
}

bool PluginLoader::IsBundled(std::string_view name) const {
  return FindEmbedded(name) == nullptr && IsBundledFile(name, FindFile(name));
}

bool PluginLoader::IsBundledFile(std::string_view name, const std::string& path) const {
  return path.starts_with(sources_.bundled_folder + '/') &&
         std::ranges::count(Split(HLOCHECK_BUNDLED_PLUGINS, ' '), name) != 0;
}

std::string PluginLoader::Missing(std::string_view name) const {
  if (!IsDeclarableName(name)) {
    return Format(
        "`{}` is no plugin name: a profile names a plugin in lower-case letters, digits and "
        "dashes, never by path",
        name);
  }
  for (const std::string& folder : sources_.folders) {
    if (std::error_code ignored; !fs::exists(Format("{}/{}.py", folder, name), ignored)) continue;
    return Format("plugin `{}` is written in Python; run `python -m hlocheck` to use it", name);
  }
  const std::vector<std::string> available = Available();
  const std::vector<std::string_view> names(available.begin(), available.end());
  const std::string_view nearest = Nearest(name, names);
  return Format(
      "there is no plugin `{0}`{1}; to supply it, give the folder that holds `{0}.so` {2}", name,
      nearest.empty() ? "" : Format(" (did you mean `{}`?)", nearest), sources_.how_to_add_folder);
}

std::unique_ptr<Plugin> PluginLoader::LoadFile(std::string_view name) const {
  const std::string path = FindFile(name);
  if (path.empty()) throw Error(Missing(name));
  if (log_) log_(Format("loading plugin `{}` from {}", name, path));
  if (watcher() != nullptr && !IsBundledFile(name, path)) watcher()->WillLoadThirdParty(name);
  const InsidePlugin inside(watcher(), name);
  return std::make_unique<Plugin>(Declaration(name, path), name, path);
}

const Plugin& PluginLoader::Load(std::string_view name) {
  if (const auto found = loaded_.find(name); found != loaded_.end()) return *found->second;
  std::unique_ptr<Plugin> plugin;
  if (const EmbeddedPlugin* embedded = FindEmbedded(name)) {
    const std::string where = "in memory";
    const auto entry = [&](const hlocheck_host* host) {
      return embedded->entry(host, embedded->user_data);
    };
    plugin = std::make_unique<Plugin>(*Enter(entry, name, where), name, where);
  } else {
    plugin = LoadFile(name);
  }
  return *loaded_.emplace(name, std::move(plugin)).first->second;
}

}  // namespace hlocheck

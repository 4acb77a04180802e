#include "host/plugins/loader.h"

#include <dlfcn.h>
#include <unwind.h>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/plugins/abi_support.h"
#include "host/plugins/crash_guard.h"
#include "host/plugins/host_api.h"
#include "host/plugins/installation.h"
#include "host/plugins/supervisor.h"
#include "host/support/log.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

// A statically linked unwinder sets itself up on first use. Before that, catching an exception that
// a plugin's own unwinder has thrown would abort.
void WakeUnwinder() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

const hlocheck_plugin* Enter(void* library, std::string_view name, const std::string& path) {
  const auto entry =
      reinterpret_cast<decltype(&hlocheck_plugin_entry)>(dlsym(library, "hlocheck_plugin_entry"));
  if (entry == nullptr) {
    throw Error(Format("{} is no plugin: it does not export `hlocheck_plugin_entry`", path));
  }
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
  // The ABI promises one call of the entry, however many loaders there are.
  static std::map<void*, const hlocheck_plugin*> entered;
  const hlocheck_plugin*& declared = entered[library];
  if (declared == nullptr) declared = Enter(library, name, path);
  return *declared;
}

}  // namespace

std::vector<std::string> PluginsIn(std::span<const std::string> folders) {
  std::set<std::string> names;
  for (const std::string& folder : folders) {
    std::error_code no_such_folder;
    for (const fs::path& file : fs::directory_iterator(folder, no_such_folder)) {
      if (file.extension() == ".so" && IsDeclarableName(file.stem().native())) {
        names.insert(file.stem());
      }
    }
  }
  return {names.begin(), names.end()};
}

PluginLoader::PluginLoader(std::vector<std::string> plugin_dirs)
    : folders_(std::move(plugin_dirs)) {
  for (const std::string& folder : folders_) {
    if (!fs::is_directory(folder)) throw Error(Format("--plugin-dir: `{}` is no folder", folder));
  }
  const char* search_path = std::getenv("HLOCHECK_PLUGIN_PATH");
  for (const std::string_view folder : Split(search_path != nullptr ? search_path : "", ':')) {
    // Elsewhere an empty entry means the working directory, which may be a stranger's.
    if (!folder.empty()) folders_.emplace_back(folder);
  }
  folders_.push_back(BundledPluginFolder());
}

std::string PluginLoader::Find(std::string_view name) const {
  if (!IsDeclarableName(name)) return {};
  for (const std::string& folder : folders_) {
    std::string path = Format("{}/{}.so", folder, name);
    if (std::error_code ignored; fs::exists(path, ignored)) return path;
  }
  return {};
}

std::string PluginLoader::Missing(std::string_view name) const {
  if (!IsDeclarableName(name)) {
    return Format(
        "`{}` is no plugin name: a profile names a plugin in lower-case letters, digits and "
        "dashes, never by path",
        name);
  }
  const std::vector<std::string> available = Available();
  const std::vector<std::string_view> names(available.begin(), available.end());
  const std::string_view nearest = Nearest(name, names);
  return Format(
      "there is no plugin `{0}`{1}; to supply it, give the folder that holds `{0}.so` with "
      "--plugin-dir or in HLOCHECK_PLUGIN_PATH",
      name, nearest.empty() ? "" : Format(" (did you mean `{}`?)", nearest));
}

const Plugin& PluginLoader::Load(std::string_view name) {
  if (const auto found = loaded_.find(name); found != loaded_.end()) return *found->second;
  const std::string path = Find(name);
  if (path.empty()) throw Error(Missing(name));

  LogDebug(Format("loading plugin `{}` from {}", name, path));
  if (!path.starts_with(folders_.back() + '/')) SupervisePlugin(name);
  const InsidePlugin inside(name);
  auto plugin = std::make_unique<Plugin>(Declaration(name, path), name, path);
  return *loaded_.emplace(name, std::move(plugin)).first->second;
}

}  // namespace hlocheck

// The plugin's one exported symbol.
#pragma once

#include "check.h"
#include "context.h"
#include "declaration.h"

namespace hlocheck::sdk {

struct PluginSpec {
  std::string_view name;
  std::string_view version = {};
  std::string_view summary;
  Names builds_on = {"structure", "shape"};
  Names runs_after = {};
  uint32_t needs_abi = HLOCHECK_ABI(1, 0);
};

namespace detail {

inline void* Begin(const hlocheck_module* module) {
  Context* context = nullptr;
  Guarded(module, [&] { context = new Context(module); });
  return context;
}

inline void End(const hlocheck_module* /*module*/, void* state) {
  delete static_cast<Context*>(state);
}

HLOCHECK_LOCAL inline void Words(hlocheck_array* out) {
  static const std::vector<hlocheck_word> kWords = [] {
    std::vector<hlocheck_word> words;
    for (const ListedWord* listed = ListedWord::last; listed != nullptr;
         listed = listed->previous) {
      words.push_back(listed->word);
    }
    return words;
  }();
  *out = ArrayOf(kWords);
}

HLOCHECK_LOCAL inline const hlocheck_plugin* Declare(const hlocheck_host* offered,
                                                     const PluginSpec& spec) {
  // Another engine may be running the plugin already.
  [[maybe_unused]] static const bool kHasHost = (host = offered, ListedWord::LookUpAll(), true);
  Registry& registry = TheRegistry();
  static const hlocheck_plugin kPlugin{sizeof kPlugin,
                                       spec.needs_abi,
                                       ToAbi(spec.name),
                                       ToAbi(spec.version),
                                       ToAbi(spec.summary),
                                       registry.Keep(spec.builds_on),
                                       registry.Keep(spec.runs_after),
                                       ArrayOf(registry.rules),
                                       ArrayOf(registry.options),
                                       ArrayOf(registry.checks),
                                       &Begin,
                                       &End,
                                       &Words};
  return &kPlugin;
}

}  // namespace detail
}  // namespace hlocheck::sdk

// Write it once, outside any namespace, with PluginSpec's fields:
//   HLOCHECK_PLUGIN(.name = "my-checks", .summary = "What our back end needs.")
#define HLOCHECK_PLUGIN(...)                                                           \
  extern "C" const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* host) { \
    return ::hlocheck::sdk::detail::Declare(host, {__VA_ARGS__});                      \
  }

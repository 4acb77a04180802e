#include "host/engine/abi/host_api.h"

#include "core/formats/mlir/op_table.h"
#include "core/ir/vocabulary.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

void OfferVocabulary(hlocheck_host& host) {
  host.find_opcode = [](hlocheck_string name) { return stablehlo::FindAnyOpcode(FromAbi(name)); };
  host.find_key = [](hlocheck_string name) { return FindKey(FromAbi(name)); };
  host.find_element = [](hlocheck_string name) { return FindElement(FromAbi(name)); };
  host.opcode_name = [](Id code) {
    return ToAbi(code < opcode::kCount ? Opcodes()[code].name : "");
  };
  host.opcode_traits = [](Id code) { return code < opcode::kCount ? Opcodes()[code].traits : 0; };
  host.find_extension = [](hlocheck_string name) -> const void* {
    if (FromAbi(name) == HLOCHECK_FLOW_EXTENSION) return &FlowExtension();
    if (FromAbi(name) == HLOCHECK_TABLES_EXTENSION) return &TablesExtension();
    return FromAbi(name) == HLOCHECK_SHARDING_EXTENSION ? &ShardingExtension() : nullptr;
  };
}

void OfferUses(hlocheck_host& host) {
  host.users = [](const hlocheck_module* view, ValueId value) {
    Run& run = Run::Of(view);
    if (!run.Accepts(value, run.module.values.size(), "value")) return hlocheck_array{};
    if (!run.session.users) run.session.users = Uses::OfValues(run.module);
    return ArrayOf((*run.session.users)[value]);
  };
  host.callers = [](const hlocheck_module* view, ComputationId callee) {
    Run& run = Run::Of(view);
    if (!run.Accepts(callee, run.module.computations.size(), "computation")) {
      return hlocheck_array{};
    }
    if (!run.session.callers) run.session.callers = Uses::OfComputations(run.module);
    return ArrayOf((*run.session.callers)[callee]);
  };
}

void OfferSettings(hlocheck_host& host) {
  host.option = [](const hlocheck_module* view, uint32_t index) -> const hlocheck_setting* {
    Run& run = Run::Of(view);
    if (!run.Accepts(index, run.planned.options.size(), "option")) return nullptr;
    const std::optional<hlocheck_setting>& setting = run.planned.options[index];
    return setting ? &*setting : nullptr;
  };
  host.target = [](const hlocheck_module* view, hlocheck_string key) -> const hlocheck_setting* {
    for (const hlocheck_setting& setting : Run::Of(view).session.target) {
      if (FromAbi(setting.key) == FromAbi(key)) return &setting;
    }
    return nullptr;
  };
}

}  // namespace

const hlocheck_host& HostApi() {
  static const hlocheck_host kHost = [] {
    hlocheck_host host{sizeof host, HLOCHECK_ABI_CURRENT};
    OfferVocabulary(host);
    OfferText(host);
    OfferAttributes(host);
    OfferUses(host);
    OfferSettings(host);
    OfferReporting(host);
    return host;
  }();
  return kHost;
}

}  // namespace hlocheck

#include "host/engine/target.h"

#include <algorithm>

#include "host/engine/dump_name.h"

namespace hlocheck {
namespace {

TargetFlag InferLayoutSensitive(const Module& module) {
  if (module.dialect != Dialect::kHlo) return {false, "StableHLO has no layouts"};
  const std::optional<DumpName> dump = ParseDumpName(module.file_name);
  if (dump && dump->kind == DumpName::Kind::kOutput) {
    return {true, "its name is that of a dump from after optimization"};
  }
  // People schedule modules too, but do not write out the entry's layout.
  const Attribute* scheduled = module.FindAttribute(module.module_attributes, key::kIsScheduled);
  if (scheduled != nullptr && scheduled->integer != 0 &&
      module.FindEntry(module.module_attributes, key::kEntryComputationLayout) != nullptr) {
    return {true, "a compiler has scheduled it, which comes after layout assignment"};
  }
  return {false, "nothing shows that its layouts have been assigned"};
}

TargetFlag InferMixedPrecision(const Module& module) {
  const auto is_tiled = [&](const Layout& layout) {
    return layout.details != kNone &&
           std::ranges::any_of(module.Entries(module.attributes[layout.details].items),
                               [&](const Entry& part) { return module.KeyName(part.key) == "T"; });
  };
  return std::ranges::any_of(module.layouts, is_tiled)
             ? TargetFlag{true, "it has tiled layouts, so it is for a TPU"}
             : TargetFlag{false, "nothing shows that it is for a TPU"};
}

}  // namespace

ByTargetKey<TargetFlag> InferTarget(const Module& module,
                                    const ByTargetKey<std::optional<bool>>& stated) {
  constexpr ByTargetKey<TargetFlag (*)(const Module&)> kInferences{&InferLayoutSensitive,
                                                                   &InferMixedPrecision};
  ByTargetKey<TargetFlag> target;
  for (size_t i = 0; i < target.size(); ++i) {
    const std::optional<bool> value = stated[i];
    target[i] = value ? TargetFlag{*value} : kInferences[i](module);
  }
  return target;
}

}  // namespace hlocheck

#include "core/analysis/sharding/sharding_table.h"

#include "core/analysis/sharding/from_hlo.h"
#include "core/ir/vocabulary.h"

namespace hlocheck {

ShardingTable::ShardingTable(const Module& module) : module_(module), shardy_(module) {
  none_.Publish();
}

const Sharding& ShardingTable::Read(AttributeId attribute, ComputationId computation) {
  if (attribute == kNone) return none_;
  const AttributeView written(module_, attribute);
  const bool is_shardy = module_.dialect != Dialect::kHlo && written["dimension_shardings"];
  const ComputationId scope = is_shardy ? shardy_.ScopeOf(computation) : 0;
  const auto [found, is_new] = read_.try_emplace(uint64_t{scope} << 32U | attribute);
  Sharding& sharding = found->second;
  if (!is_new) return sharding;
  if (is_shardy) {
    sharding = shardy_.Read(written, scope);
  } else if (written.is(AttributeKind::kString)) {
    sharding = ShardingFromString(written.string());
  } else if (module_.dialect == Dialect::kHlo && written["kind"]) {
    sharding = ShardingFromHlo(written);
  } else {
    sharding = {.kind = HLOCHECK_SHARDING_UNREADABLE, .problem = "it is not a string"};
  }
  sharding.Publish();
  return sharding;
}

const Sharding& ShardingTable::OfValue(ValueId id) {
  const Value& value = module_.values[id];
  if (value.op == kNone) return OfArgument(id);
  const Op& op = module_.ops[value.op];
  if (module_.dialect != Dialect::kHlo) return OfStablehloResult(value.op, id - op.results.first);
  const Entry* entry = module_.FindEntry(op.attributes, key::kSharding);
  return entry != nullptr ? Read(entry->value, op.computation) : none_;
}

const Sharding* ShardingTable::DeclaredForResult(ComputationId function, uint32_t index) {
  const Range attributes = module_.computations[function].attributes;
  return FromSignatureAttributes(
      AttributeView::Find(module_, attributes, "result_attributes").item(index), function);
}

const Sharding* ShardingTable::FromSignatureAttributes(AttributeView attributes,
                                                       ComputationId function) {
  for (const std::string_view name : {"sdy.sharding", "mhlo.sharding"}) {
    if (const AttributeView written = attributes[name]) return &Read(written.id(), function);
  }
  return nullptr;
}

const Sharding& ShardingTable::OfArgument(ValueId value) {
  const ComputationId id = module_.values[value].computation;
  if (id == kNone) return none_;
  const Computation& computation = module_.computations[id];
  const std::span<const ValueId> parameters = module_.Ids(computation.parameters);
  // A block's arguments are consecutive.
  const size_t index = parameters.empty() ? 0 : value - parameters.front();
  if (index >= parameters.size()) return none_;
  if (computation.owner != kNone) {
    const Range attributes = module_.ops[computation.owner].attributes;
    return Read(AttributeView::Find(module_, attributes, "in_shardings").item(index).id(), id);
  }
  const Sharding* declared = FromSignatureAttributes(
      AttributeView::Find(module_, computation.attributes, "parameter_attributes").item(index), id);
  return declared != nullptr ? *declared : none_;
}

const Sharding& ShardingTable::OfStablehloResult(OpId id, uint32_t index) {
  const Op& op = module_.ops[id];
  const auto find = [&](std::string_view name) {
    return AttributeView::Find(module_, op.attributes, name);
  };
  for (const AttributeView written : {find("out_sharding"), find("out_shardings").item(index),
                                      find("sdy.sharding").item(index)}) {
    if (written) return Read(written.id(), op.computation);
  }
  const Sharding& sharding = Read(find("mhlo.sharding").id(), op.computation);
  // Several results stand for one tuple.
  const uint32_t kind = module_.types[module_.values[op.results.first + index].type].kind;
  const bool is_spread =
      sharding.elements.size() == op.results.count && kind != HLOCHECK_TYPE_TUPLE;
  return is_spread ? sharding.elements[index] : sharding;
}

}  // namespace hlocheck

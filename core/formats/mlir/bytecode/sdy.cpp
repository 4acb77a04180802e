#include "core/formats/mlir/bytecode/dialects.h"

namespace hlocheck::bytecode {
namespace {

// For each tensor, a list of each dimension's factors. Neither level has a subkind of its own.
AttributeId DecodeMappings(EntryReader& in) {
  const AttributeId tensors = in.ListOf(Subkind::kList);
  const Module& module = in.module();
  for (const Entry& tensor : module.Entries(module.attributes[tensors].items)) {
    const Range dimensions = module.attributes[tensor.value].items;
    in.tables().ChargeItems(dimensions.count);
    for (const Entry& dimension : module.Entries(dimensions)) {
      if (module.attributes[dimension.value].kind != AttributeKind::kInts) {
        in.Fail("a sharding rule has something else in place of a dimension's factors");
      }
    }
  }
  return tensors;
}

AttributeId DecodePriority(EntryReader& in) {
  const auto [priority, is_present] = in.VarintAndFlag();
  return is_present ? in.builder().AddInt(static_cast<int64_t>(priority)) : kNone;
}

// Each later version adds a field at the end.
AttributeId DecodeTensorSharding(EntryReader& in, int version) {
  return in.Record(
      Subkind::kSharding,
      {in.MeshOrName(), in.ListOf(Subkind::kDimensionSharding), in.ListOf(Subkind::kAxis),
       version >= 2 ? in.ListOf(Subkind::kAxis) : in.builder().AddList({}),
       version >= 3 ? in.Enumerator(Subkind::kReductionOp, in.Signed()) : kNone});
}

}  // namespace

AttributeId DecodeSdyAttribute(EntryReader& in) {
  // clang-format off
  switch (in.Varint()) {
    case 0: return in.ListOf(Subkind::kString, Subkind::kManualAxes);
    case 1: return in.Record(Subkind::kMeshAxis, {in.String(), in.Int()});
    case 2: return in.Record(Subkind::kMesh, {in.ListOf(Subkind::kMeshAxis), in.Ints()});
    case 3: return in.SubAxis();
    case 4: {
      const AttributeId name = in.String();
      return in.Axis(name, in.Optional());
    }
    case 5: return in.Record(Subkind::kDimensionSharding,
                             {in.ListOf(Subkind::kAxis), in.Bool(), DecodePriority(in)});
    case 6: return DecodeTensorSharding(in, 1);
    case 7:
    case 16: return in.ListOf(Subkind::kSharding, Subkind::kShardingPerValue);
    case 8: return in.Ints();  // A dimension's factors.
    case 9: return in.List();  // A tensor's dimensions.
    case 10: return in.Record(Subkind::kShardingRule,
                              {in.Ints(), DecodeMappings(in), DecodeMappings(in), in.Ints(),
                               in.Ints(), in.Ints(), in.Ints(), in.Bool()});
    case 11: return in.ListOf(Subkind::kAxis, Subkind::kAxisList);
    case 12: return in.ListOf(Subkind::kAxisList, Subkind::kAxisLists);
    case 13: return in.Record(Subkind::kAllToAllParam, {in.ListOf(Subkind::kAxis), in.Int(), in.Int()});
    case 14: return in.ListOf(Subkind::kAllToAllParam, Subkind::kAllToAllParams);
    case 15: return DecodeTensorSharding(in, 2);
    case 17: return DecodeTensorSharding(in, 3);
    default: return in.OpaqueAttribute();
  }
  // clang-format on
}

}  // namespace hlocheck::bytecode

#include "core/formats/mlir/bytecode/dialects.h"
#include "core/formats/mlir/vhlo_attributes.h"

namespace hlocheck::bytecode {

AttributeId DecodeStablehloAttribute(EntryReader& in) {
  const auto type_name = [&] { return stablehlo::NameOfType(in.builder(), in.Type()); };
  // clang-format off
  switch (in.Varint()) {
    case 1: return in.Record(Subkind::kChannelHandle, {in.Int(), in.Int()});
    case 2: return in.Enumerator(Subkind::kComparisonDirection);
    case 3: return in.Enumerator(Subkind::kComparisonType);
    case 4: return in.Record(Subkind::kConv, {in.Int(), in.Int(), in.Ints(), in.Int(), in.Int(),
                                           in.Ints(), in.Int(), in.Int(), in.Ints()});
    case 5: return in.Record(Subkind::kDot, {in.Ints(), in.Ints(), in.Ints(), in.Ints()});
    case 6: return in.Enumerator(Subkind::kFftType);
    case 7: return in.Record(Subkind::kGather,
                             {in.Ints(), in.Ints(), in.Ints(), in.Ints(), in.Ints(), in.Int()});
    case 8: return in.Enumerator(Subkind::kPrecision);
    case 9: return in.Enumerator(Subkind::kRngAlgorithm);
    case 10: return in.Enumerator(Subkind::kRngDistribution);
    case 11: return in.Record(Subkind::kScatter,
                              {in.Ints(), in.Ints(), in.Ints(), in.Ints(), in.Ints(), in.Int()});
    case 12: return in.Enumerator(Subkind::kTranspose);
    case 13: return in.Bounds();
    case 14: return in.Record(Subkind::kOutputOperandAlias, {in.Ints(), in.Int(), in.Ints()});
    case 15: return in.Record(Subkind::kDotAlgorithm, {type_name(), type_name(), type_name(), in.Int(),
                                                    in.Int(), in.Int(), in.Bool()});
    case 16: return in.Enumerator(Subkind::kResultAccuracyMode);
    case 17: return in.Record(Subkind::kResultAccuracy, {in.Double(), in.Double(), in.Int(),
                                                      in.Of(Subkind::kResultAccuracyMode)});
    case 18: return in.Record(Subkind::kMeshReplicaGroups, {in.MeshOrName(), in.ListOf(Subkind::kAxis)});
    case 19: return in.SubAxis();
    case 20: {
      const AttributeId name = in.String();
      return in.Axis(name, in.Byte() != 0 ? in.Any() : kNone);
    }
    case 21: return in.Record(Subkind::kMeshAxis, {in.String(), in.Int()});
    case 22: {
      const AttributeId axes = in.Any();
      return in.Mesh(axes, in.Byte() != 0 ? in.Any() : kNone);
    }
    default: return in.OpaqueAttribute();
  }
  // clang-format on
}

AttributeId DecodeChloAttribute(EntryReader& in) {
  const uint64_t code = in.Varint();
  if (code > 1) return in.OpaqueAttribute();
  return in.Enumerator(code == 0 ? Subkind::kChloComparisonDirection
                                 : Subkind::kChloComparisonType);
}

TypeId DecodeStablehloType(EntryReader& in) {
  const uint64_t code = in.Varint();
  if (code > 1) return in.OpaqueType();
  return code == 0 ? in.types().Token() : in.types().Future(in.Types(), in.where());
}

}  // namespace hlocheck::bytecode

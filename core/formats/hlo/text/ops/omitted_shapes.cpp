#include "core/formats/hlo/text/ops/omitted_shapes.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/formats/hlo/text/ops/inference.h"
#include "core/ir/limits.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Tuples of tuples can double in size with each op, which written shapes cannot.
constexpr uint64_t kMostInferredNodes = kMaxTupleParts;

bool DependsOnUnknown(const Module& module, const Draft& draft) {
  const auto is_unknown = [&](ValueId id) {
    return id == kNone || module.values[id].type == kUnknownType;
  };
  return std::ranges::any_of(draft.operands, is_unknown) ||
         std::ranges::any_of(draft.attributes.callees, [&](const Callee& callee) {
           if (callee.id == kNone) return true;
           const std::span<const ValueId> results =
               module.Ids(module.computations[callee.id].results);
           return results.empty() || is_unknown(results[0]);
         });
}

}  // namespace

Shape OmittedShapes::Infer(const Draft& draft) {
  if ((draft.flags & HLOCHECK_OP_MALFORMED) != 0 || draft.opcode == opcode::kOpaque ||
      DependsOnUnknown(builder_.module(), draft)) {
    return {};
  }
  const Span opcode = draft.source.opcode;
  std::optional<Shape> shape;
  try {
    shape = InferShape(builder_.module(), shapes_, draft);
  } catch (const NoShapeFits&) {
    builder_
        .Report(ReaderRule::kMissingShape, opcode,
                Format("no result shape follows from the operands and attributes of this {}",
                       Excerpt(builder_.module().Text(opcode))))
        .help = "write the shape that you expect before the opcode, to learn what does not fit";
    return {};
  }
  if (!shape) {
    builder_.Report(ReaderRule::kMissingShape, opcode,
                    Format("{} needs its result shape written before it",
                           Excerpt(builder_.module().Text(opcode))));
    return {};
  }
  return Limited(*shape, opcode);
}

void OmittedShapes::Impose(Draft& draft) {
  const std::optional<Shape> imposed = Imposed(draft);
  if (!imposed || draft.shape.type == kUnknownType) return;
  if (imposed->type == draft.shape.type && imposed->layout == draft.shape.layout) return;
  const AttributeId written = builder_.AddType(draft.shape.type, draft.shape.layout);
  draft.attributes.entries.push_back({key::kWrittenType, written, draft.source.types});
  draft.shape = Limited(*imposed, draft.source.opcode);
}

std::optional<Shape> OmittedShapes::Imposed(const Draft& draft) {
  if ((draft.flags & HLOCHECK_OP_MALFORMED) != 0 || !draft.unresolved.empty()) return {};
  const Module& module = builder_.module();
  const auto operand = [&] {
    const Value& value = module.values[draft.operands[0]];
    return Shape{value.type, value.layout};
  };
  const auto pending = [&](Shape data) {
    const Shape context = shapes_.MakeArray(element::kU32, {}, 0, draft.name);
    return shapes_.MakeTuple({{data, context, shapes_.MakeToken()}});
  };
  const auto has_data = [&](Shape tuple) { return module.types[tuple.type].members.count != 0; };
  const auto received = [&](Shape tuple) -> std::optional<Shape> {
    if (!has_data(tuple)) return {};
    return shapes_.MakeTuple({{MemberOf(module, tuple, 0), shapes_.MakeToken()}});
  };
  // clang-format off
  switch (draft.opcode) {
    case opcode::kAfterAll: case opcode::kOutfeed: case opcode::kSendDone:
      return shapes_.MakeToken();
    case opcode::kAddDependency: return operand();
    case opcode::kInfeed: return received(draft.shape);
    case opcode::kRecvDone: return received(operand());
    case opcode::kSend: return pending(operand());
    case opcode::kRecv:
      if (!has_data(draft.shape)) return {};
      return pending(MemberOf(module, draft.shape, 0));
    default: return {};
  }
  // clang-format on
}

Shape OmittedShapes::Limited(Shape shape, Span span) {
  const Extent extent = Measure(shape.type);
  if (extent.depth <= kMaxTupleDepth && extent.nodes <= kMostInferredNodes) return shape;
  builder_.Report(ReaderRule::kTupleDepth, span,
                  Format("the op's shape is over the limit of {} nested tuples or {} parts",
                         kMaxTupleDepth, kMostInferredNodes));
  return {};
}

OmittedShapes::Extent OmittedShapes::Measure(TypeId type) {
  if (const auto found = extents_.find(type); found != extents_.end()) return found->second;
  Extent extent;
  for (const TypeId member : builder_.module().Ids(builder_.module().types[type].members)) {
    const Extent inner = Measure(member);
    extent = {std::max(extent.depth, inner.depth + 1), extent.nodes + inner.nodes};
  }
  return extents_[type] = extent;
}

}  // namespace hlocheck::hlo

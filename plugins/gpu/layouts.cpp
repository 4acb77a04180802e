// Which layouts an op may have, alone and beside those of its operands.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <optional>

namespace hlocheck::gpu {
namespace {

using namespace sdk;

const Rule kElementSize({
    .name = "element-size",
    .summary = "A layout has an element size, `E(n)`, only for a number narrower than a byte.",
    .explanation = "The GPU and CPU back ends pack types such as `s4`, and store every other type, "
                   "`pred` among them, at its natural size.",
    .example = "x = bf16[8]{0:E(32)} parameter(0)",
});

const Rule kLayoutChange({
    .name = "layout-change",
    .summary = "An op that cannot change layouts has that of each operand of its own rank.",
    .explanation =
        "That holds, inside fusions and outside, for elementwise ops, slices, pads, "
        "concatenations, scatters, sorts, windowed ops and most collectives. Tiles may "
        "differ, and so may the element size where the type does. So may memory spaces, but a "
        "dynamic slice cannot write to the host, nor a dynamic update read from it.",
    .example = "x = f32[5,7]{0,1} parameter(0)\n"
               "top = f32[2,7]{1,0} slice(x), slice={[0:2], [0:7]}",
    .replaces = {"fusion.layout-change"},
});

bool CanBePacked(Element element) { return element.bits() < 8 && !element.is_bool(); }

// The first array with an element size that its type cannot have. It recurses as deep as tuples
// nest.
std::optional<TypeWithLayout> FindWrongElementSize(Type type, Layout layout) {
  if (!layout) return {};
  if (type.is_array() && layout.element_bits() != 0 && !CanBePacked(type.element())) {
    return TypeWithLayout{type, layout};
  }
  for (size_t i = 0; i < std::min(type.members().size(), layout.members().size()); ++i) {
    if (auto found = FindWrongElementSize(type.members()[i], layout.members()[i])) return found;
  }
  return {};
}

bool HasWrongElementSize(Value value) {
  return FindWrongElementSize(value.type(), value.layout()).has_value();
}

void CheckElementSize(Op op, Context& context) {
  if (!context.module().is_hlo()) return context.Vouch();
  const std::optional found = FindWrongElementSize(op.type(), op.result().layout());
  if (!found) return context.Vouch();
  // It is reported where it starts, and not again at each op that hands it on.
  for (const Value operand : op.operands()) {
    if (HasWrongElementSize(operand)) return;
  }
  context
      .Report(kElementSize, op.type_place(), "`{}` has an element size, but `{}` cannot be packed",
              found->type.text(found->layout), found->type.element())
      .Help("remove `E({})`", found->layout.element_bits());
}

bool KeepsLayout(Op op) {
  if (op.is("custom-call"_op)) return op.string("custom_call_target"_key) == "LayoutConstraint";
  return op.opcode().is_elementwise() ||
         op.is("add-dependency"_op, "all-gather"_op, "all-gather-done"_op, "all-gather-start"_op,
               "all-reduce"_op, "all-reduce-done"_op, "all-reduce-start"_op, "all-to-all"_op,
               "bitcast-convert"_op, "cholesky"_op, "collective-broadcast"_op,
               "collective-permute"_op, "concatenate"_op, "dynamic-slice"_op,
               "dynamic-update-slice"_op, "fft"_op, "map"_op, "opt-barrier"_op, "pad"_op,
               "ragged-all-to-all"_op, "reduce-scatter"_op, "reduce-window"_op, "reverse"_op,
               "scan"_op, "scatter"_op, "select-and-scatter"_op, "set-dimension-size"_op,
               "slice"_op, "sort"_op, "triangular-solve"_op, "while"_op);
}

bool MayRepack(Op op, Value operand) {
  if (op.is("select"_op) && operand.type().element().is_bool()) return true;
  // An element size that the type cannot have is the other rule's.
  return op.is("compare"_op, "convert"_op, "is-finite"_op, "scatter"_op) ||
         HasWrongElementSize(operand) || HasWrongElementSize(op.result());
}

// Whether `other` has each detail of `layout` but its tiles.
bool SharesDetails(Layout layout, Layout other) {
  const Attribute details = layout.details();
  for (size_t i = 0; i < details.size(); ++i) {
    if (details.key(i) == "T") continue;
    if (details[i].string() != other.details()[Key::Named(details.key(i))].string()) return false;
  }
  return true;
}

// A dynamic slice may fetch from the host and an update may store there, but not the other way.
// Space 1 is off limits only until buffer assignment, which puts collectives' buffers in it.
bool CrossesMemoryWrongly(Op op, int64_t from, int64_t to) {
  constexpr int64_t kDevice = 0;
  constexpr int64_t kFast = 1;
  constexpr int64_t kHost = 5;
  if (!op.is("dynamic-slice"_op, "dynamic-update-slice"_op)) return false;
  if (from == kFast) return to != kFast && !op.module().attribute("is_scheduled"_key).flag();
  return op.is("dynamic-slice"_op) ? from == kDevice && to == kHost
                                   : from == kHost && to == kDevice;
}

bool ChangesLayout(Op op, Value operand) {
  const Layout from = operand.layout();
  const Layout to = op.result().layout();
  if (!from || from == to || !operand.type().is_array()) return false;
  if (operand.type().rank() != op.type().rank()) return false;
  return !std::ranges::equal(from.minor_to_major(), to.minor_to_major()) ||
         (from.element_bits() != to.element_bits() && !MayRepack(op, operand)) ||
         CrossesMemoryWrongly(op, from.memory_space(), to.memory_space()) ||
         !SharesDetails(from, to) || !SharesDetails(to, from);
}

void CheckLayoutIsKept(Op op, Context& context) {
  if (!context.module().is_hlo() || !KeepsLayout(op)) return context.Vouch();
  const Value result = op.result();
  if (!result.type().is_array() || !result.layout()) return context.Vouch();
  bool is_kept = true;
  for (const Value operand : op.operands()) {
    if (!ChangesLayout(op, operand)) continue;
    is_kept = false;
    // The layout of an op that has an error may be the mistake.
    if (!operand.op() || !operand.op().passed()) continue;
    context
        .Report(kLayoutChange, op.type_place(), "{} cannot change layouts, but makes `{}` of `{}`",
                op.opcode(), result.type().text(result.layout()),
                operand.type().text(operand.layout()))
        .Note(operand.place(), "`{}` is defined here", operand)
        .Help("give both one layout, or change it with a `copy`");
    return;
  }
  if (is_kept) context.Vouch();
}

const OpCheck kElementSizeCheck(kElementSize, CheckElementSize);
const OpCheck kLayoutIsKeptCheck(kLayoutChange, CheckLayoutIsKept);

}  // namespace
}  // namespace hlocheck::gpu

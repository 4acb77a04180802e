// Custom calls. Their shapes are their own affair, but for layouts, aliases and a few targets.
#include <set>

#include "aliasing.h"
#include "buffer.h"
#include "family.h"

namespace shape {
namespace {

const Rule kLayoutConstraint({
    .name = "layout-constraint",
    .summary = "A custom call that constrains layouts gives one for each operand.",
    .explanation = "Each constraint is the operand's own shape, in the layout that the target "
                   "wants it in.",
    .example = "x = f32[2,3] parameter(0)\ny = f32[] custom-call(x), custom_call_target=\"sum\", "
               "operand_layout_constraints={f32[3,2]{0,1}}",
});

bool RequireLayoutConstraints(const Subject& op) {
  const Key key = "operand_layout_constraints"_key;
  const Attribute constraints = op.attribute(key);
  if (!constraints) return true;
  if (constraints.size() != op.input_count()) {
    return op.Fail(kLayoutConstraint, op.place(key), "`{}` has {}, but {} has {}", key,
                   Counted(constraints.size(), "shape"), op, Counted(op.input_count(), "operand"));
  }
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Shape constraint(constraints[i].type());
    const Operand input = op.input(i);
    if (op.Match(constraint, input)) continue;
    return op
        .Fail(kLayoutConstraint, op.place(key), "the constraint on operand {} is `{}`, but {}", i,
              constraint, input.described())
        .Note(input.value.place(), "`{}` is defined here", input.name());
  }
  return true;
}

using TupleIndex = std::vector<int64_t>;

// The buffers in one value that aliases name.
class AliasedBuffers {
 public:
  void Add(Ints index) {
    if (!indices_.emplace(index.begin(), index.end()).second) repeated_ = index;
  }

  // Says how they are not each named once, or is empty.
  std::string Flaw(Type type, const BufferCounts& buffers) const {
    if (repeated_) return Format("{} is in more than one alias", Named(*repeated_));
    TupleIndex index;
    if (indices_.size() == buffers.In(type) || !FindUnnamed(type, buffers, index)) return "";
    return Format("{} is in no alias", Named(index));
  }

 private:
  static std::string Named(Ints index) {
    return index.empty() ? "the buffer" : Format("the buffer at index {}", index);
  }

  bool FindUnnamed(Type type, const BufferCounts& buffers, TupleIndex& index) const {
    if (type.is_buffer()) return !indices_.contains(index);
    if (buffers.In(type) == 0) return false;
    for (size_t i = 0; i < type.members().size(); ++i) {
      index.push_back(static_cast<int64_t>(i));
      if (FindUnnamed(type.members()[i], buffers, index)) return true;
      index.pop_back();
    }
    return false;
  }

  std::set<TupleIndex> indices_;
  std::optional<Ints> repeated_;
};

// Each buffer that comes in goes out again, once. Takes aliases whose parts exist.
bool RequireBuffersAliased(const Subject& op) {
  const BufferCounts& buffers = op.context().state<BufferCounts>();
  if (buffers.is_empty()) return true;
  std::vector<AliasedBuffers> inputs(op.input_count());
  AliasedBuffers outputs;
  for (const Attribute item : op.attribute("output_to_operand_aliasing"_key)) {
    const Alias alias(item);
    if (PartAt(op.input(alias.operand), alias.operand_index).is_buffer()) {
      inputs[alias.operand].Add(alias.operand_index);
    }
    if (PartAt(op.declared(), alias.output_index).is_buffer()) outputs.Add(alias.output_index);
  }
  constexpr std::string_view kHelp =
      "pair each buffer operand with one buffer result in "
      "`output_to_operand_aliasing`";
  for (size_t i = 0; i < op.input_count(); ++i) {
    const std::string flaw = inputs[i].Flaw(op.input(i).type(), buffers);
    if (flaw.empty()) continue;
    return op.Fail(kBuffer, op.input(i), "in operand {}, {}", i, flaw).Help(kHelp);
  }
  const std::string flaw = outputs.Flaw(op.type(), buffers);
  return flaw.empty() || op.Fail(kBuffer, op.type_place(), "in the result, {}", flaw).Help(kHelp);
}

bool RequireTargetOperands(const Subject& op, std::string_view target, size_t count) {
  return op.input_count() == count ||
         op.Fail(kOperandCount, op.opcode_place(), "`{}` takes {}, but is given {}", target,
                 Counted(count, "operand"), op.input_count());
}

bool RequireTargetResult(const Subject& op, std::string_view target, bool is_right,
                         std::string_view wanted) {
  if (is_right) return true;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but `{}` produces {}", op,
                 op.declared(), target, wanted);
}

// `Pin` makes a buffer of an array, and `Unpin` an array of a buffer.
bool CheckPinning(const Subject& op, std::string_view target) {
  if (!RequireTargetOperands(op, target, 1)) return false;
  const bool pins = target == "Pin";
  const Operand input = op.input(0);
  const Shape output = op.declared();
  if (!(pins ? input.is_array() : input.is_buffer())) {
    return op.Fail(kBuffer, input, "`{}` takes {}, but {}", target, pins ? "an array" : "a buffer",
                   input.described());
  }
  const Leeway leeway = kAnyMutability | (op.context().layout_sensitive() ? kExact : kAnyLayout);
  if (output.kind() == input.kind() || !op.Match(output, input, leeway)) {
    return RequireTargetResult(op, target, false,
                               Format("{} like `{}`", pins ? "a buffer" : "an array",
                                      input.Text(op.context().layout_sensitive())));
  }
  const Key key = "output_to_operand_aliasing"_key;
  return op.attribute(key).size() == 1 ||
         op.Fail(kBuffer, op.place(key), "`{}` works in place, so it needs exactly one alias",
                 target)
             .Help("write `output_to_operand_aliasing={{}: (0, {})}`");
}

bool CheckCustomCall(const Subject& op) {
  if (!RequireLayoutConstraints(op) || !RequireAliasedParts(op)) return false;
  const std::string_view target = op.string("custom_call_target"_key);
  if (target == "Pin" || target == "Unpin") return CheckPinning(op, target);
  if (target == "CreateBuffer") {
    return RequireTargetOperands(op, target, 0) &&
           RequireTargetResult(op, target, op.declared().is_buffer(), "a buffer");
  }
  if (target == "GetRngSeed") {
    const bool is_seed = op.Match(op.declared(), op.scalar("u64"_element));
    return RequireTargetOperands(op, target, 0) &&
           RequireTargetResult(op, target, is_seed, "`u64[]`");
  }
  const Attribute is_exempt =
      op.attribute("frontend_attributes"_key)["xla_skip_custom_call_alias_shape_check"_key];
  return (is_exempt || RequireAliasedShapes(op, kExact, kAnyMemorySpace)) &&
         RequireBuffersAliased(op);
}

const OpCheck kCustomCall(kAlias, {"custom-call"}, Infer<CheckCustomCall>);

}  // namespace
}  // namespace shape

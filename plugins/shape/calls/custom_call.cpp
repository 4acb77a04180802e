// Custom calls. Their shapes are their own affair, but for layouts, aliases and a few targets.
#include <set>

#include "../guards/aliasing.h"
#include "../guards/family.h"
#include "buffer.h"
#include "layout_constraint.h"

namespace shape {
namespace {

using TupleIndex = std::vector<int64_t>;

// The buffers in one value that aliases name.
class AliasedBuffers {
 public:
  void Add(Ints index) {
    if (!indices_.emplace(index.begin(), index.end()).second) repeated_ = index;
  }

  // Says how those of `value` are not each named once, or is empty.
  std::string Flaw(const Shape& value, const BufferCounts& buffers) const {
    if (repeated_) return Format("{} is in more than one alias", Named(*repeated_));
    const bool is_complete = value.type() && indices_.size() == buffers.In(value.type());
    TupleIndex index;
    if (is_complete || !FindUnnamed(value, buffers, index)) return "";
    return Format("{} is in no alias", Named(index));
  }
  bool has_repeat() const { return repeated_.has_value(); }

 private:
  static std::string Named(Ints index) {
    return index.empty() ? "the buffer" : Format("the buffer at index {}", index);
  }

  bool FindUnnamed(const Shape& value, const BufferCounts& buffers, TupleIndex& index) const {
    if (value.is_buffer()) return !indices_.contains(index);
    if (value.type() && buffers.In(value.type()) == 0) return false;
    for (size_t i = 0; i < value.member_count(); ++i) {
      index.push_back(static_cast<int64_t>(i));
      if (FindUnnamed(value.member(i), buffers, index)) return true;
      index.pop_back();
    }
    return false;
  }

  std::set<TupleIndex> indices_;
  std::optional<Ints> repeated_;
};

// Each buffer that comes in goes out again, once. Takes aliases whose parts exist.
bool RequireBuffersAliased(const CheckedOp& op) {
  const BufferCounts& buffers = op.context().state<BufferCounts>();
  if (buffers.is_empty()) return true;
  const Key key = "output_to_operand_aliasing"_key;
  const Shape results = OutputOf(op);
  std::vector<AliasedBuffers> inputs(op.input_count());
  AliasedBuffers outputs;
  for (const Attribute item : op.attribute(key)) {
    const Alias alias(item);
    if (PartAt(op.input(alias.operand), alias.operand_index).is_buffer()) {
      inputs[alias.operand].Add(alias.operand_index);
    }
    if (PartAt(results, alias.output_index).is_buffer()) outputs.Add(alias.output_index);
  }
  constexpr std::string_view kHelp = "pair each buffer operand with one buffer result in `{}`";
  for (size_t i = 0; i < op.input_count(); ++i) {
    // StableHLO lets a call only read a buffer.
    if (op.is_stablehlo() && !inputs[i].has_repeat()) continue;
    const std::string flaw = inputs[i].Flaw(op.input(i), buffers);
    if (flaw.empty()) continue;
    return op.Fail(kBuffer, op.input(i), "in operand {}, {}", i, flaw)
        .Help(kHelp, AttributeName(op, key));
  }
  const std::string flaw = outputs.Flaw(results, buffers);
  return flaw.empty() || op.Fail(kBuffer, op.type_place(), "in the result, {}", flaw)
                             .Help(kHelp, AttributeName(op, key));
}

bool RequireTargetOperands(const CheckedOp& op, std::string_view target, size_t count) {
  return op.input_count() == count ||
         op.Fail(kOperandCount, op.opcode_place(), "`{}` takes {}, but is given {}", target,
                 Counted(count, "operand"), op.input_count());
}

bool RequireTargetResult(const CheckedOp& op, std::string_view target, bool is_right,
                         std::string_view wanted) {
  if (!op.RequireResultCount(1)) return false;
  if (is_right) return true;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but `{}` produces {}", op,
                 op.declared(), target, wanted);
}

Leeway PinningLeeway(const CheckedOp& op) {
  if (op.is_stablehlo()) return kAnyMutability | kAnyLayout | kAnyDynamism | kAnyBound;
  return kAnyMutability | (op.context().layout_sensitive() ? kExact : kAnyLayout);
}

// `Pin` makes a buffer of an array, and `Unpin` an array of a buffer.
bool CheckPinning(const CheckedOp& op, std::string_view target) {
  if (!RequireTargetOperands(op, target, 1) || !op.RequireResultCount(1)) return false;
  const bool pins = target == "Pin";
  const Operand input = op.input(0);
  const Shape output = op.declared();
  if (!(pins ? input.is_array() || input.is_unranked() : input.is_buffer())) {
    return op.Fail(kBuffer, input, "`{}` takes {}, but {}", target,
                   pins ? op.an_array() : "a buffer", input.described());
  }
  if (output.is_buffer() != pins || !op.Match(output, input, PinningLeeway(op))) {
    return RequireTargetResult(op, target, false,
                               Format("{} like `{}`", pins ? "a buffer" : op.an_array(),
                                      input.Text(op.context().layout_sensitive())));
  }
  const Key key = "output_to_operand_aliasing"_key;
  return op.is_stablehlo() || op.attribute(key).size() == 1 ||
         op.Fail(kBuffer, op.place(key), "`{}` works in place, so it needs exactly one alias",
                 target)
             .Help("write `output_to_operand_aliasing={{}: (0, {})}`");
}

// In StableHLO, only the typed interface takes its configuration as a dictionary.
bool RequireBackendConfig(const CheckedOp& op) {
  const Key key = "backend_config"_key;
  const Attribute config = op.attribute(key);
  const bool is_dictionary = config.kind() == HLOCHECK_ATTRIBUTE_DICTIONARY;
  const bool is_typed = op.string("api_version"_key) == "API_VERSION_TYPED_FFI";
  return !config || is_dictionary == is_typed ||
         op.Fail(kAttribute, op.place(key), "`{}` is a {}, but `api_version` is {}4 (typed FFI)",
                 key, is_dictionary ? "dictionary" : "string", is_typed ? "" : "not ")
             .Help("version 4 takes a dictionary, and the others a string");
}

bool RequireTargetRules(const CheckedOp& op) {
  const std::string_view target = op.string("custom_call_target"_key);
  if (target == "Pin" || target == "Unpin") return CheckPinning(op, target);
  if (target == "CreateBuffer") {
    return RequireTargetOperands(op, target, 0) &&
           RequireTargetResult(op, target, op.declared().is_buffer(), "a buffer");
  }
  if (op.is_stablehlo()) return RequireBuffersAliased(op);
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

bool CheckCustomCall(const CheckedOp& op) {
  return RequireLayoutConstraints(op) && RequireAliasedParts(op) &&
         (op.is_hlo() || (RequireAliasedShapes(op, kExact) && RequireBackendConfig(op))) &&
         op.CheckUnlessMhlo(RequireTargetRules);
}

const OpCheck kCustomCall(kAlias, {"custom-call"}, Run<CheckCustomCall>);

}  // namespace
}  // namespace shape

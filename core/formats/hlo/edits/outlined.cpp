#include "core/formats/hlo/edits/outlined.h"

#include "core/formats/hlo/edits/attribute_text.h"
#include "core/formats/hlo/edits/op_parts.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/scan.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

class HloOutlineSpeller {
 public:
  HloOutlineSpeller(const Module& module, const OutlineParts& parts, NamePool& names)
      : module_(module), parts_(parts), names_(names), sigil_(HloSigilOf(module, parts.last)) {}

  OutlineText Text() {
    TextLines callee = Callee();
    return {Caller(), std::move(callee)};
  }

 private:
  std::string List(std::span<const BorderValue> values, std::string BorderValue::*name) const {
    std::vector<std::string> items;
    for (const BorderValue& value : values) items.push_back(sigil_ + value.*name);
    return CommaList(items);
  }

  std::string TupleType() const {
    std::vector<std::string> types;
    types.reserve(parts_.outputs.size());
    for (const BorderValue& output : parts_.outputs) types.push_back(HloTypeOf(module_, output.id));
    return Format("({})", CommaList(types));
  }

  TextLines Callee() {
    TextLines ops;
    for (const BorderValue& input : parts_.inputs) {
      ops.push_back(Format("{}{} = {} parameter({})", sigil_, input.inner,
                           HloTypeOf(module_, input.id), ops.size()));
    }
    ops.insert(ops.end(), parts_.body.begin(), parts_.body.end());
    // No op reads the last, so a single output is that one's.
    if (parts_.outputs.size() != 1) {
      ops.push_back(Format("{}{} = {} tuple({})", sigil_, names_.MakeFor(opcode::kTuple),
                           TupleType(), List(parts_.outputs, &BorderValue::inner)));
    }
    ops.back().insert(0, "ROOT ");
    TextLines lines{Format("{}{} {{", sigil_, parts_.callee)};
    AppendIndented(lines, ops);
    const Entry* thread =
        module_.FindEntry(module_.computations[parts_.function].attributes, key::kExecutionThread);
    lines.push_back(thread != nullptr ? Format("}}, {}", module_.Text(thread->span)) : "}");
    return lines;
  }

  // `opcode(operands), attributes`
  std::string Call() const {
    const NewAttributes attributes = parts_.caller.attributes();
    const Id code = parts_.caller.parts->opcode;
    const bool is_fusion = code == opcode::kFusion;
    std::string text =
        Format("{}({})", is_fusion ? "fusion" : "call", List(parts_.inputs, &BorderValue::outer));
    auto items = HloAttributeTexts(module_, code, attributes, {});
    if (is_fusion) {
      text += ", " + items["kind"].value_or("kind=kLoop");
      items.erase("kind");
    }
    text += Format(", {}={}{}{}", is_fusion ? "calls" : "to_apply", sigil_, parts_.callee,
                   code == opcode::kComposite ? ", is_composite=true" : "");
    for (const auto& [name, item] : items) {
      if (item) text += ", " + *item;
    }
    return text;
  }

  // The attribute `name` of `op`, after a comma, if it has one.
  std::string Inherited(OpId op, std::string_view name) const {
    for (const Span item : HloAttributeItems(module_, op)) {
      if (ItemName(module_.Text(item)) == name) return Format(", {}", module_.Text(item));
    }
    return "";
  }

  // It has the name, type, sharding and origin that `output` had.
  std::string Definition(const BorderValue& output, const std::string& expression) const {
    const OpId op = module_.values[output.id].op;
    return Format("{}{}{} = {} {}{}{}",
                  module_.computations[parts_.function].root == op ? "ROOT " : "", sigil_,
                  output.outer, HloTypeOf(module_, output.id), expression,
                  Inherited(op, "sharding"), Inherited(op, "metadata"));
  }

  TextLines Caller() {
    const std::string call = Call();
    if (parts_.outputs.size() == 1) return {Definition(parts_.outputs.front(), call)};
    const std::string tuple = sigil_ + names_.MakeFor(parts_.caller.parts->opcode);
    TextLines lines{
        Format("{} = {} {}{}", tuple, TupleType(), call, Inherited(parts_.last, "metadata"))};
    for (const BorderValue& output : parts_.outputs) {
      lines.push_back(Definition(output, HloElementText(tuple, lines.size() - 1)));
    }
    return lines;
  }

  const Module& module_;
  const OutlineParts& parts_;
  NamePool& names_;
  std::string sigil_;
};

}  // namespace

OutlineText HloOutlineText(const Module& module, const OutlineParts& parts, NamePool& names) {
  return HloOutlineSpeller(module, parts, names).Text();
}

}  // namespace hlocheck

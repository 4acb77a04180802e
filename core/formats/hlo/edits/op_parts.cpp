#include "core/formats/hlo/edits/op_parts.h"

#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/names.h"
#include "core/rewrite/scan.h"

namespace hlocheck {

std::string_view HloSigilOf(const Module& module, OpId op) {
  const ValueId value = module.ops[op].results.first;
  return NameWithSigil(module, value) != module.value_names[value] ? "%" : "";
}

Span HloParenthesesOf(const Module& module, OpId op) {
  const OpSource& source = module.op_sources[op];
  return FindPiece(module.input.bytes(), {source.opcode.end, source.whole.end}, '(');
}

std::vector<Span> HloAttributeItems(const Module& module, OpId op) {
  return SplitList(module.input.bytes(),
                   {HloParenthesesOf(module, op).end, module.op_sources[op].whole.end});
}

std::string HloTypeOf(const Module& module, ValueId value) {
  const Value& record = module.values[value];
  const Op& op = module.ops[record.op];
  const Span written = module.op_sources[record.op].types;
  const bool is_its_own = !written.empty() && (op.flags & HLOCHECK_OP_IMPLICIT) == 0 &&
                          module.FindEntry(op.attributes, key::kWrittenType) == nullptr;
  return is_its_own ? std::string(module.Text(written))
                    : TypeText(module, record.type, record.layout);
}

}  // namespace hlocheck

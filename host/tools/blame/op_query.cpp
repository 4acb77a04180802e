#include "host/tools/blame/op_query.h"

#include <algorithm>
#include <vector>

#include "core/formats/mlir/op_table.h"
#include "core/ir/locate.h"
#include "core/ir/string_attribute.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr Rule kMatchRule{.id = "match", .severity = Severity::kNote};

// By type: whether it is or holds `wanted`.
std::vector<bool> TypesHolding(const Module& module, std::string_view wanted) {
  const ElementId element = FindElement(wanted);
  const std::string whole = Replaced(wanted, " ", "");
  std::vector<bool> holds(module.types.size());
  // A tuple's members are interned before it.
  for (TypeId id = 0; id < holds.size(); ++id) {
    const Type& type = module.types[id];
    if (type.members.count != 0) {
      holds[id] = std::ranges::any_of(module.Ids(type.members),
                                      [&](TypeId member) -> bool { return holds[member]; });
    } else {
      holds[id] = element != kNone ? type.element == element
                                   : Replaced(TypeText(module, id), " ", "") == whole;
    }
  }
  return holds;
}

bool IsCalled(const Module& module, OpId op, std::string_view name) {
  if (name.starts_with('%')) return module.OpName(op) == name.substr(1);
  const Id code = module.ops[op].opcode;
  // HLO has only its own name for `stablehlo.abs`.
  return Opcodes()[code].name == name || module.OpSpelling(op) == name ||
         module.OpName(op) == name ||
         (module.dialect == Dialect::kHlo && code == stablehlo::FindAnyOpcode(name));
}

}  // namespace

std::string OpQuery::Text() const {
  std::vector<std::string> flags;
  if (!op.empty()) flags.push_back("--op " + op);
  if (!type.empty()) flags.push_back("--type " + type);
  if (!target.empty()) flags.push_back("--target " + target);
  return Join(flags, " ");
}

void OpQuery::Vet() const {
  if (type.empty() || FindElement(type) != kNone || type.ends_with(']') || type.ends_with('>')) {
    return;
  }
  std::vector<std::string_view> known;
  for (const ElementInfo& element : Elements()) known.push_back(element.hlo_name);
  throw Error(Format("--type takes a type such as `f64` or `f32[8,128]`, not `{}`{}", type,
                     Suggestion(type, known)));
}

std::string OpQuery::Doubt() const {
  if (op.empty() || op.starts_with('%') || FindOpcode(op) != kNone ||
      stablehlo::FindOp(op) != nullptr) {
    return {};
  }
  std::vector<std::string_view> known;
  for (const OpcodeInfo& opcode : Opcodes()) known.push_back(opcode.name);
  const std::string_view plain =
      std::string_view(op).substr(op.starts_with("stablehlo.") ? op.find('.') + 1 : 0);
  return Format("nothing matches, and `{}` is no opcode that hlocheck knows{}", op,
                Suggestion(plain, known));
}

CheckResult OpQuery::Find(const Module& module) const {
  const std::vector<bool> holds = type.empty() ? std::vector<bool>() : TypesHolding(module, type);
  const auto gives_type = [&](Range results) {
    return std::ranges::any_of(std::span(module.values).subspan(results.first, results.count),
                               [&](const Value& value) { return holds[value.type]; });
  };
  const std::string message = Format("matches `{}`", Text());
  CheckResult result;
  for (OpId id = 0; id < module.ops.size(); ++id) {
    if ((!op.empty() && !IsCalled(module, id, op)) ||
        (!type.empty() && !gives_type(module.ops[id].results)) ||
        (!target.empty() && StringAttribute(module, id, key::kCustomCallTarget) != target)) {
      continue;
    }
    const Location at = Locate(module, {HLOCHECK_PLACE_OP, id, 0});
    result.findings.push_back(
        {&kMatchRule, kMatchRule.severity, at.span, id, at.computation, message});
  }
  return result;
}

}  // namespace hlocheck

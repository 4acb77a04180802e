#include "core/formats/hlo/text/attributes/attribute_table.h"

namespace hlocheck::hlo {
namespace {

struct HloOpcode {
  bool exists;
  AttributeRules rules;
};

constexpr std::string_view kNotInHlo = "-";
constexpr AttributeRules kOfEveryOp = RulesOf(
    "backend_config? control-predecessors? frontend_attributes? metadata? origin? "
    "outer_dimension_partitions? sharding? statistics?");
// What an unknown op calls must still be seen to be called.
constexpr AttributeRules kOfUnknownOp =
    RulesOf("to_apply? calls? called_computations? condition? body? branch_computations?");

consteval HloOpcode Describe(std::string_view attributes) {
  if (attributes == kNotInHlo) return {false, kOfEveryOp | kOfUnknownOp};
  return {true, kOfEveryOp | RulesOf(attributes)};
}

// A constant for each row, since compilers limit the steps of one constant expression.
namespace described {
#define OP(enumerator, name, operand_count, traits, attributes, ...) \
  constexpr HloOpcode enumerator = Describe(attributes);
#include "core/ir/opcodes.def"
#undef OP
}  // namespace described

constexpr HloOpcode kHloOpcodes[] = {
#define OP(enumerator, ...) described::enumerator,
#include "core/ir/opcodes.def"
#undef OP
};

}  // namespace

bool IsHloOpcode(Id opcode) { return opcode != kNone && kHloOpcodes[opcode].exists; }

const AttributeRules& RulesOfOpcode(Id opcode) { return kHloOpcodes[opcode].rules; }

}  // namespace hlocheck::hlo

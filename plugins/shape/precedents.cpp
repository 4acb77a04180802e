#include "precedents.h"

#include <algorithm>

namespace shape {

// The rules of these look at no callee, no other op and no computation.
bool Precedents::IsSelfContained(Opcode opcode) {
  if (opcode.id() >= is_self_contained_.size()) is_self_contained_.resize(opcode.id() + 1, -1);
  int8_t& known = is_self_contained_[opcode.id()];
  if (known < 0) {
    known = opcode.is_elementwise() ? 1 : 0;
    for (const std::string_view name :
         {"broadcast", "concatenate", "dot", "iota", "pad", "reshape", "slice", "transpose"}) {
      if (opcode.name() == name) known = 1;
    }
  }
  return known != 0;
}

size_t Precedents::Describe(Op op, const Ledger& ledger) {
  const List<Value> operands = op.operands();
  if (!IsSelfContained(op.opcode()) || op.results().size() != 1 ||
      operands.size() + 2 > last_.size()) {
    return 0;
  }
  // `stablehlo.dot` and `stablehlo.dot_general` share an opcode, but not their rules.
  if (op.is("dot"_op) && op.spelling() == "stablehlo.dot") return 0;
  size_t size = 1;
  const auto add = [&](Value value) {
    last_[size++] = uint64_t{value.type().id()} << 32U | value.layout().id();
  };
  add(op.result());
  for (const Value operand : operands) {
    if (ledger.Find(operand) != nullptr) return 0;
    add(operand);
  }
  // Attributes that are spelled alike have one id, and a key's name has one address.
  for (uint32_t index = 0; op.has_attributes(); ++index) {
    hlocheck_string name{};
    const Id attribute =
        detail::host->attribute_item(op.abi_module(), HLOCHECK_ENTITY_OP, op.id(), index, &name);
    if (name.size == 0 && attribute == kNone) break;
    if (size + 2 > last_.size()) return 0;
    last_[size++] = attribute;
    last_[size++] = reinterpret_cast<uintptr_t>(name.data);
  }
  last_[0] = uint64_t{op.opcode().id()} << 32U | operands.size() << 16U | size;
  return size;
}

bool Precedents::Has(Op op, const Ledger& ledger) {
  last_size_ = Describe(op, ledger);
  if (last_size_ == 0) return false;
  uint64_t hash = 0;
  for (size_t i = 0; i < last_size_; ++i)
    hash = (hash ^ hash >> 32U ^ last_[i]) * 0x9e3779b97f4a7c15U;
  last_slot_ = (hash >> 40U) % passed_.size();
  uint64_t difference = 0;
  for (size_t i = 0; i < last_size_; ++i) difference |= last_[i] ^ passed_[last_slot_][i];
  return difference == 0;
}

void Precedents::AddLast() {
  if (last_size_ != 0) passed_[last_slot_] = last_;
}

}  // namespace shape

#include "core/ir/module.h"

#include "core/ir/vocabulary.h"

namespace hlocheck {

std::string_view Module::KeyName(KeyId key) const {
  if (key == kNone) return {};
  return key < key::kCount ? Keys()[key].name : Text(own_key_names[key - key::kCount]);
}

std::string_view Module::OpName(OpId op) const {
  const Range results = ops[op].results;
  return results.count == 0 ? std::string_view() : Text(value_names[results.first]);
}

std::string_view Module::OpSpelling(OpId op) const {
  const Span spelled = op_sources[op].opcode;
  return spelled.empty() ? Opcodes()[ops[op].opcode].name : Text(spelled);
}

ComputationId Module::FunctionOf(ComputationId computation) const {
  while (computations[computation].owner != kNone) computation = computations[computation].parent;
  return computation;
}

std::string_view Module::EnclosingName(ComputationId computation) const {
  return Text(computation_sources[FunctionOf(computation)].name);
}

}  // namespace hlocheck

// Which ops compute their results, and which only hand values on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/ir/vocabulary.h"

namespace hlocheck::flow {

// What an op does with the values that reach it.
enum class Role : uint8_t {
  kCompute,
  kForward,  // Each result is the operand of its number.
  kTuple,
  kMember,
  kCall,
  kLoop,
  kBranch,
  kManual,
  kToLocal,  // HLO's custom calls around a manual computation.
  kToGlobal,
  kUnsound,
};

inline Role RoleOfCustomCall(std::string_view target) {
  if (target == "Sharding" || target == "xla.sdy.FuncResultSharding" ||
      target == "LayoutConstraint") {
    return Role::kForward;
  }
  if (target == "SPMDFullToShardShape" || target == "xla.sdy.GlobalToLocalShape")
    return Role::kToLocal;
  if (target == "SPMDShardToFullShape" || target == "xla.sdy.LocalToGlobalShape")
    return Role::kToGlobal;
  return Role::kCompute;
}

// What an op of that opcode does, if it is sound and its types and callees are followed.
constexpr Role RoleOfOpcode(uint16_t code) {
  switch (code) {
    case opcode::kCopy:
    case opcode::kDomain:
    case opcode::kOptBarrier:
    case opcode::kAddDependency:
    case opcode::kSdyReshard:
    case opcode::kSdyDataFlowEdge:
    case opcode::kSdyFuncDataFlowEdge:
    case opcode::kSdyPropagationBarrier:
    case opcode::kSdyShardingConstraint:
      return Role::kForward;
    case opcode::kTuple:
      return Role::kTuple;
    case opcode::kGetTupleElement:
      return Role::kMember;
    case opcode::kCall:
    case opcode::kFusion:
    case opcode::kComposite:
    case opcode::kSdyNamedComputation:
      return Role::kCall;
    case opcode::kWhile:
      return Role::kLoop;
    case opcode::kConditional:
      return Role::kBranch;
    case opcode::kSdyManualComputation:
      return Role::kManual;
    default:
      return Role::kCompute;
  }
}

// Whether the role of each sound op of that opcode is kCompute. Not so of a parameter.
inline bool AlwaysComputes(uint16_t code) {
  static constexpr auto kComputes = [] {
    std::array<bool, opcode::kCount> table{};
    for (size_t each = 0; each < table.size(); ++each)
      table[each] = RoleOfOpcode(each) == Role::kCompute;
    table[opcode::kCustomCall] = table[opcode::kParameter] = false;
    return table;
  }();
  return kComputes[code];
}

}  // namespace hlocheck::flow

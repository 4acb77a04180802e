// The host's own copy of a plugin's edits, with their ids checked. abi/edit.h says what they mean.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck {

enum class EditKind : uint32_t {
  kEraseOp = HLOCHECK_EDIT_ERASE_OP,
  kEraseComputation = HLOCHECK_EDIT_ERASE_COMPUTATION,
  kReplaceUses = HLOCHECK_EDIT_REPLACE_USES,
  kReplaceOp = HLOCHECK_EDIT_REPLACE_OP,
  kInsertOp = HLOCHECK_EDIT_INSERT_OP,
  kSetOperand = HLOCHECK_EDIT_SET_OPERAND,
  kDropOperand = HLOCHECK_EDIT_DROP_OPERAND,
  kDropResult = HLOCHECK_EDIT_DROP_RESULT,
  kSetType = HLOCHECK_EDIT_SET_TYPE,
  kSetAttributes = HLOCHECK_EDIT_SET_ATTRIBUTES,
  kOutline = HLOCHECK_EDIT_OUTLINE,
};

struct NewLayout {
  std::vector<int64_t> minor_to_major;  // Empty for the default.
  std::string tiles;
  int64_t memory_space = 0;
  int64_t element_bits = 0;
};

// One of the module's types or, if `type` is kNone, a static array or an HLO tuple.
struct NewType {
  TypeId type = kNone;
  LayoutId layout = kNone;
  ElementId element = kNone;
  std::vector<int64_t> dims;
  NewLayout array_layout;
  std::vector<NewType> members;
};

struct NewAttribute {
  std::string key;
  uint32_t kind = HLOCHECK_ATTRIBUTE_ABSENT;
  std::vector<int64_t> ints;  // Also a bool or an integer, as the only item.
  std::vector<double> reals;  // Also a float, as the only item.
  std::string string;
  std::vector<NewAttribute> items;  // A dictionary's.
};

// What an edit brings into the module: an op, or only a type or attributes.
struct NewParts {
  Id opcode = kNone;
  std::vector<ValueId> operands;
  std::vector<NewType> types;
  std::vector<NewAttribute> attributes;
  std::vector<OpId> outlined;  // The ops that move to its callee.
};

struct Edit {
  EditKind kind;
  Id target;
  uint32_t index = 0;
  ValueId value = kNone;
  std::shared_ptr<const NewParts> parts;  // Null in the kinds that bring nothing.
};

}  // namespace hlocheck

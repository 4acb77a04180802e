// The integers of an operand that is a small constant, such as the sizes of a dynamic op.
#pragma once

#include "../frame/checked_op.h"
#include "dimension_list.h"

namespace shape {

class ConstantList {
 public:
  ConstantList(const CheckedOp& op, size_t operand);
  ConstantList(const ConstantList&) = delete;
  ConstantList& operator=(const ConstantList&) = delete;

  // False, and the list empty, if the integers are known only at run time.
  explicit operator bool() const { return is_known_; }
  const IntList& operator*() const { return list_; }
  const IntList* operator->() const { return &list_; }

 private:
  std::array<int64_t, kMostDims> values_;
  IntList list_{};
  bool is_known_ = false;
};

// The operand is a vector with an entry for each of the dimensions.
bool RequireSizeVector(const CheckedOp& op, const Operand& sizes, Axes axes);
// So are all operands from `first` on, and they are of one type.
bool RequireSizeVectors(const CheckedOp& op, size_t first, Axes axes);

// An operand lists the sizes of the op's result, which is an array. For some ops the verifier
// minds that list's length only if it is a constant.
bool RequireResultSizes(const CheckedOp& op, size_t operand, bool is_length_verified = true);

}  // namespace shape

// Guards on attributes that name dimensions, or have an entry for each.
#pragma once

#include "../frame/checked_op.h"

namespace shape {

// The dimensions that a list may name: an operand's, or those of something with no name.
class Axes {
 public:
  Axes(const Operand& operand) : operand_(&operand), rank_(operand.rank()) {}
  Axes(size_t rank, std::string_view noun) : rank_(rank), noun_(noun) {}

  size_t rank() const { return rank_; }
  bool Has(int64_t dim) const { return static_cast<uint64_t>(dim) < rank_; }
  // Such as "`x` (`f32[2,3]`) has rank 2".
  std::string text() const;

 private:
  const Operand* operand_ = nullptr;
  size_t rank_;
  std::string_view noun_;
};

// For an attribute that is one dimension.
bool RequireDim(const CheckedOp& op, const Key& key, Axes axes);

bool RequireInRange(const CheckedOp& op, const IntList& list, Axes axes);
// Takes a list that is in range.
bool RequireDistinct(const CheckedOp& op, const IntList& list);
// In range and distinct.
bool RequireDimsOf(const CheckedOp& op, const IntList& list, Axes axes);
bool RequireAscending(const CheckedOp& op, const IntList& list);
// Takes lists that are in range.
bool RequireDisjoint(const CheckedOp& op, const IntList& a, const IntList& b);

bool RequireOneEntry(const CheckedOp& op, const IntList& list);
bool RequireSameLength(const CheckedOp& op, const IntList& a, const IntList& b);
// `spelled` is the attribute's name in HLO text, if that is not the key.
bool RequireEntryPerDim(const CheckedOp& op, const IntList& list, Axes axes,
                        std::string_view spelled = {});
// One size for each dimension of `operand`, and none larger than it.
bool RequireSizesWithin(const CheckedOp& op, const IntList& sizes, const Operand& operand);

}  // namespace shape

#include "dimension_list.h"

#include <algorithm>

namespace shape {

std::string Axes::text() const {
  if (operand_ == nullptr) return Format("{} has rank {}", noun_, rank_);
  return Format("`{}` (`{}`) has rank {}", operand_->name(), *operand_, rank_);
}

bool RequireDim(const CheckedOp& op, const Key& key, Axes axes) {
  const int64_t dim = op.integer(key);
  return axes.Has(dim) || op.Fail(kDimensionList, op.place(key), "{} is out of range: {}",
                                  op.Spelled(key, dim), axes);
}

bool RequireInRange(const CheckedOp& op, const IntList& list, Axes axes) {
  for (const int64_t dim : list) {
    if (axes.Has(dim)) continue;
    op.Fail(kDimensionList, op.place(list), "{} names dimension {}, but {}", list.described(), dim,
            axes);
    if (axes.rank() > 1) op.fault().Help("its dimensions are 0 to {}", axes.rank() - 1);
    return false;
  }
  return true;
}

bool RequireDistinct(const CheckedOp& op, const IntList& list) {
  DimSet seen;
  for (const int64_t dim : list) {
    if (seen.test(dim)) {
      return op.Fail(kDimensionList, op.place(list), "{} names dimension {} twice",
                     list.described(), dim);
    }
    seen.set(dim);
  }
  return true;
}

bool RequireDimsOf(const CheckedOp& op, const IntList& list, Axes axes) {
  return RequireInRange(op, list, axes) && RequireDistinct(op, list);
}

bool RequireAscending(const CheckedOp& op, const IntList& list) {
  return std::is_sorted(list.begin(), list.end()) ||
         op.Fail(kDimensionList, op.place(list), "{} must be in ascending order", list.described());
}

bool RequireDisjoint(const CheckedOp& op, const IntList& a, const IntList& b) {
  const DimSet taken = SetOf(a);
  for (const int64_t dim : b) {
    if (!taken.test(dim)) continue;
    return op.Fail(kDimensionList, op.place(b), "dimension {} is in both {} and {}", dim,
                   a.described(), b.described());
  }
  return true;
}

bool RequireOneEntry(const CheckedOp& op, const IntList& list) {
  return list.size() == 1 ||
         op.Fail(kDimensionList, op.place(list), "{} needs exactly one dimension, but has {}", op,
                 list.described());
}

bool RequireSameLength(const CheckedOp& op, const IntList& a, const IntList& b) {
  return a.size() == b.size() ||
         op.Fail(kDimensionList, op.place(b.empty() ? a : b),
                 "{} and {} pair up, so they must be equally long", a.described(), b.described());
}

bool RequireEntryPerDim(const CheckedOp& op, const IntList& list, Axes axes,
                        std::string_view spelled) {
  return list.size() == axes.rank() ||
         op.Fail(kDimensionList, op.place(list), "{} covers {}, but {}",
                 spelled.empty() || op.is_stablehlo() ? list.described() : Format("`{}`", spelled),
                 Counted(list.size(), "dimension"), axes);
}

bool RequireSizesWithin(const CheckedOp& op, const IntList& sizes, const Operand& operand) {
  if (!RequireEntryPerDim(op, sizes, operand)) return false;
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] >= 0 && !Exceeds(sizes[i], operand.size(i))) continue;
    return op.Fail(kAttribute, op.place(sizes), "{} takes {} from dimension {}, but {}",
                   sizes.described(), Counted(sizes[i], "element"), i,
                   sizes[i] < 0 ? "a size cannot be negative" : operand.described());
  }
  return true;
}

}  // namespace shape

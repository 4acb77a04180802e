// Numbers the arrays and tokens of a tuple, depth first.
#pragma once

#include <vector>

#include "core/ir/module.h"

namespace hlocheck::flow {

class Leaves {
 public:
  explicit Leaves(const Module& module) : module_(module), starts_(module.types.size()) {}

  // False for a tuple that is too large, which then counts as one leaf.
  bool IsSplit(TypeId type) {
    return module_.types[type].kind == HLOCHECK_TYPE_TUPLE && Starts(type).back() <= kMostLeaves;
  }
  [[gnu::always_inline]] uint32_t Count(TypeId type) {
    return module_.types[type].kind == HLOCHECK_TYPE_TUPLE ? CountInTuple(type) : 1;
  }

  // These take a type that is split.
  uint32_t FirstOfMember(TypeId tuple, uint32_t member) { return Starts(tuple)[member]; }
  uint32_t MemberWith(TypeId tuple, uint32_t leaf) {
    return std::ranges::upper_bound(Starts(tuple), leaf) - Starts(tuple).begin() - 1;
  }

  TypeId TypeOf(TypeId type, uint32_t leaf) {
    while (IsSplit(type) && leaf < Count(type)) {
      const uint32_t member = MemberWith(type, leaf);
      leaf -= FirstOfMember(type, member);
      type = module_.Ids(module_.types[type].members)[member];
    }
    return type;
  }

 private:
  static constexpr uint32_t kMostLeaves = 1U << 20U;

  [[gnu::noinline]] uint32_t CountInTuple(TypeId tuple) {
    return IsSplit(tuple) ? Starts(tuple).back() : 1;
  }

  // Each member's first leaf, and then the count.
  const std::vector<uint32_t>& Starts(TypeId tuple) {
    return starts_[tuple].empty() ? ListStarts(tuple) : starts_[tuple];
  }
  [[gnu::noinline]] const std::vector<uint32_t>& ListStarts(TypeId tuple) {
    std::vector<uint32_t>& starts = starts_[tuple];
    starts.push_back(0);
    for (const TypeId member : module_.Ids(module_.types[tuple].members)) {
      const bool is_tuple = module_.types[member].kind == HLOCHECK_TYPE_TUPLE;
      starts.push_back(
          std::min(starts.back() + (is_tuple ? Starts(member).back() : 1), kMostLeaves + 1));
    }
    return starts;
  }

  const Module& module_;
  std::vector<std::vector<uint32_t>> starts_;  // By type.
};

}  // namespace hlocheck::flow

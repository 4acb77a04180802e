#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "core/ir/ids.h"

namespace hlocheck::flow {

// Remembers a fact for each node, where working one out asks for others. It recurses only so deep:
// a longer chain is worked out piece by piece, from its far end. In a cycle, it gives `Fact()`.
template <class Fact>
class Memo {
 public:
  template <class Compute>
  [[gnu::always_inline]] Fact Get(Id node, Compute compute) {
    return node < places_.size() && places_[node] < kBusy ? facts_[places_[node]]
                                                          : WorkOut(node, compute);
  }

 private:
  static constexpr uint32_t kAbsent = kNone;
  static constexpr uint32_t kBusy = kNone - 1;
  static constexpr int kMostDepth = 100;

  template <class Compute>
  [[gnu::noinline]] Fact WorkOut(Id node, Compute& compute) {
    Fact fact = Attempt(node, compute);
    if (depth_ != 0 || !is_unwinding_) return fact;
    // Each node on the way down starts anew from no depth. Else one with many inputs, just at the
    // limit, would be unwound and read again for each of them.
    for (size_t ordered = 0; !waiting_.empty();) {
      std::reverse(waiting_.begin() + static_cast<ptrdiff_t>(ordered), waiting_.end());
      is_unwinding_ = false;
      const Id next = waiting_.back();
      waiting_.pop_back();
      ordered = waiting_.size();
      places_[next] = kAbsent;
      fact = Attempt(next, compute);
    }
    return fact;
  }

  template <class Compute>
  Fact Attempt(Id node, Compute& compute) {
    if (node >= places_.size()) places_.resize(2 * size_t{node} + 16, kAbsent);
    if (places_[node] < kBusy) return facts_[places_[node]];
    if (places_[node] == kBusy || is_unwinding_) return Fact();
    places_[node] = kBusy;
    if (depth_ == kMostDepth) {
      is_unwinding_ = true;
      waiting_.push_back(node);
      return Fact();
    }
    ++depth_;
    Fact fact = compute(node);
    --depth_;
    if (is_unwinding_) {
      waiting_.push_back(node);
    } else {
      places_[node] = static_cast<uint32_t>(facts_.size());
      facts_.push_back(fact);
    }
    return fact;
  }

  std::vector<uint32_t> places_;  // By node: in `facts_`.
  std::vector<Fact> facts_;
  int depth_ = 0;
  std::vector<Id> waiting_;    // Those that were cut short. They stay busy.
  bool is_unwinding_ = false;  // Meanwhile, what is worked out is thrown away.
};

}  // namespace hlocheck::flow

#pragma once

#include <cstddef>
#include <utility>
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
    if (depth_ != 0 || postponed_ == kNone) return fact;
    for (std::vector<Id> waiting{node}; !waiting.empty();) {
      if (postponed_ != kNone) {
        places_[waiting.back()] = kBusy;
        waiting.push_back(std::exchange(postponed_, kNone));
      }
      places_[waiting.back()] = kAbsent;
      fact = Attempt(waiting.back(), compute);
      if (postponed_ == kNone) waiting.pop_back();
    }
    return fact;
  }

  template <class Compute>
  Fact Attempt(Id node, Compute& compute) {
    if (node >= places_.size()) places_.resize(2 * size_t{node} + 16, kAbsent);
    if (places_[node] < kBusy) return facts_[places_[node]];
    if (places_[node] == kBusy || postponed_ != kNone) return Fact();
    if (depth_ == kMostDepth) {
      postponed_ = node;
      return Fact();
    }
    places_[node] = kBusy;
    ++depth_;
    Fact fact = compute(node);
    --depth_;
    places_[node] = postponed_ == kNone ? static_cast<uint32_t>(facts_.size()) : kAbsent;
    if (postponed_ == kNone) facts_.push_back(fact);
    return fact;
  }

  std::vector<uint32_t> places_;  // By node: in `facts_`.
  std::vector<Fact> facts_;
  int depth_ = 0;
  Id postponed_ = kNone;  // While there is one, what is worked out is thrown away.
};

}  // namespace hlocheck::flow

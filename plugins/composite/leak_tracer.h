// Finds the composite that a leaked value concerns, and the way from one to the other.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "composite.h"

namespace hlocheck::composite {

// A value reaches an operand of a composite.
struct Feed {
  Op composite;
  size_t operand;
  // The values on the way, from the leaked one to the operand.
  std::vector<Value> values;
};

// All searches share a budget that is proportional to the module, so that a module full of leaks
// takes linear time. Once it is spent they find nothing, and findings lose only their notes.
class LeakTracer {
 public:
  explicit LeakTracer(Module module);

  // The nearest composite whose decomposition is this computation or calls it; false if none is.
  Op Enclosing(Computation computation) const { return enclosing_[computation.id()]; }

  // Makes `reader` the computation that the questions below are about.
  void Focus(Computation reader);
  // Whether `computation` is the reader or calls it, at any depth.
  bool Reaches(Computation computation) const { return toward_reader_.contains(computation.id()); }
  std::vector<Call> CallsFrom(Computation computation);
  // The nearest composite that `value` feeds, among those whose decomposition reaches the reader.
  std::optional<Feed> FindFeed(Value value);

 private:
  bool Spend(size_t steps);

  size_t budget_;
  std::vector<Op> enclosing_;
  Computation reader_;
  // For each computation that reaches the reader, its first call on the way there.
  std::unordered_map<Id, Call> toward_reader_;
};

}  // namespace hlocheck::composite

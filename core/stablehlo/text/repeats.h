// Most lines of a large module differ from an earlier one only in their values' names and their
// location. Such a line is compared with that one, and not parsed.
#pragma once

#include <tsl/robin_map.h>

#include <span>
#include <vector>

#include "core/stablehlo/text/values.h"

namespace hlocheck::stablehlo {

class Repeats {
 public:
  // An op's text from its name on, if that is all that its line holds.
  struct Line {
    Span text;      // Without the location. Empty if the line is too long.
    Span location;  // `loc(#name)`, or empty.
    uint64_t hash = 0;
  };

  struct Model {
    OpId op;
    Span text;
  };

  explicit Repeats(Parser& in) : in_(in) {}

  // Looks at the line that comes next, without moving. `context` tells apart places in which the
  // same text would mean different things.
  const Line& Scan(bool context);
  std::span<const Use> uses() const { return uses_; }

  // The op that the line last scanned repeats, or null.
  const Model* FindModel() const;
  // `op` was read from the line last scanned. It is sound, and has no written regions.
  void Offer(OpId op, uint32_t end);

 private:
  struct Hashed {
    size_t operator()(uint64_t hash) const { return hash >> 32U; }
  };

  Parser& in_;
  Line line_;
  std::vector<Use> uses_;
  tsl::robin_map<uint64_t, Model, Hashed> models_;
};

}  // namespace hlocheck::stablehlo

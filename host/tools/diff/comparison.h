// How two modules differ, up to names, metadata and the order of independent ops.
#pragma once

#include <string>
#include <vector>

#include "host/engine/engine.h"

namespace hlocheck::diff {

struct Item {
  enum class Kind { kAdded, kRemoved, kChanged };

  Kind kind;
  bool is_of_signature = false;  // Of the entry's parameters and results, or of the whole module.
  std::string opcode;
  std::string name;  // In the later module, unless it was removed. So are the next three.
  std::string computation;
  uint32_t line = 0;
  std::string origin;  // The user's line, as `model.py:12`, or empty.
  std::string detail;  // Its type, or what has changed.
};

struct CostChange {
  std::string figure;
  Cell before;
  Cell after;
};

struct Comparison {
  bool is_same() const { return items.empty(); }

  std::vector<Item> items;
  size_t elided_constants = 0;  // Their values were not compared.
  std::vector<CostChange> cost;
};

// Each file holds one module. Costs are compared if `plan` has that plugin on. Throws Error if they
// cannot be compared.
Comparison Compare(const Modules& before, const Modules& after, const Plan& plan);

}  // namespace hlocheck::diff

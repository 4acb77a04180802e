// Turns the edits that findings propose into the smallest changes to a module's text.
#pragma once

#include <cstddef>
#include <vector>

#include "core/ir/module.h"
#include "core/rewrite/speller.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

struct EditTally {
  EditTally& operator+=(const EditTally& other);

  size_t erased_ops = 0;  // Without those of erased computations.
  size_t erased_computations = 0;
  size_t replaced_ops = 0;
  size_t changed_ops = 0;
  size_t inserted_ops = 0;
  size_t outlined_ops = 0;
};

struct Rewriting {
  std::vector<Splice> splices;  // In order, and apart.
  std::vector<const Finding*> applied;
  EditTally tally;
};

// Applies each finding's edits whole or not at all. A finding that clashes with an earlier one, or
// erases what another needs, is left for the next round. Throws Error, naming a rule, if a
// finding's edits contradict each other or cannot be written, or if no finding can be applied.
// The last is no fault if `findings` are `some_of_more`: those left out may be what they wait for.
// If some findings outline ops, all others wait. `module` is text, and has no syntax errors.
Rewriting Rewrite(const Module& module, MakeSpeller make_speller,
                  std::vector<const Finding*> findings, bool some_of_more = false);

}  // namespace hlocheck

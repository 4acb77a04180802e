// Names that meant nothing where they stood. Each is a mistake, but only the whole module can tell
// which: a slip, the wrong order, or a value of another computation.
#pragma once

#include <span>

#include "core/formats/hlo/text/parser.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::hlo {

struct Reference {
  enum Kind { kOperand, kPredecessor, kCallee };

  Kind kind;
  Span name;
  uint32_t index;  // In the op's list of that kind, which has a placeholder there.
  OpId op = kNone;
};

// Reports each reference, and fills its placeholder or removes it.
void ResolveReferences(Parser& in, std::span<const Reference> references,
                       const SpellingTable& computations);

}  // namespace hlocheck::hlo

// An op and a computation while they are being read.
#pragma once

#include <utility>
#include <vector>

#include "core/formats/hlo/text/attributes/attributes.h"
#include "core/formats/hlo/text/ops/references.h"
#include "core/formats/hlo/text/shapes.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::hlo {

// One is used for op after op, so that its lists keep their memory.
struct Draft {
  [[gnu::always_inline]] void Clear() {
    name = {};
    opcode = opcode::kOpaque;
    wrapped = kNone;
    flags = 0;
    shape = {};
    source = {};
    operands.clear();
    operand_spans.clear();
    unresolved.clear();
    attributes.Clear();
  }

  Span name;
  uint16_t opcode = opcode::kOpaque;
  Id wrapped = kNone;  // For `negate-start` and the like, the opcode before the suffix.
  uint16_t flags = 0;
  Shape shape;
  OpSource source;
  std::vector<ValueId> operands;  // kNone for those in `unresolved`.
  std::vector<Span> operand_spans;
  std::vector<Reference> unresolved;
  AttributeList attributes;
};

// Likewise for computation after computation.
struct Scope {
  explicit Scope(const Module& module) : names(module.input.bytes(), module.value_names) {}

  ComputationId id = kNone;
  SpellingTable names;  // Of values.
  std::vector<OpId> ops;
  std::vector<std::pair<int64_t, ValueId>> parameters;  // With their numbers.
  OpId root = kNone;                                    // The one marked `ROOT`.
  // In a file that is a lone op, each operand that has a shape makes a parameter.
  bool invents_parameters = false;
  Draft draft;
};

}  // namespace hlocheck::hlo

// What the frame knows of each opcode, whatever its rule says.
#pragma once

#include <array>

#include "type_class.h"

namespace shape {

using Traits = unsigned;
inline constexpr Traits kNoTraits = 0;
// In HLO it accumulates in another precision, or only moves values about.
inline constexpr Traits kMixesPrecisions = 1 << 0;
// Its rule looks at no other op, and at no more of a callee than its signature, so an op that is
// like one that passed need not be checked. Every elementwise op has this trait.
inline constexpr Traits kSelfContained = 1 << 1;

// The classes of type that each of up to five slots allows, then zeros. A slot is one value.
using Slots = std::array<Classes, 5>;
// Added to what a slot allows: it stands for any number of values. Several such slots of one op
// share its values evenly.
inline constexpr Classes kMany = 1U << 31;

struct OpTraits {
  std::string_view opcodes;  // Set apart by spaces.
  Traits traits;
  // What MLIR allows. With no slots, it allows anything.
  Slots operands = {};
  Slots results = {};
  // The number that the specification gives to the first operand, as in `I1`. 0 if it gives none.
  int first_input = 1;
  // Where ops of several dialects have one opcode: the start of this one's name.
  std::string_view prefix = {};
};

bool HasTrait(Op op, Traits trait);
// The first row that fits the op. Null if there is none.
const OpTraits* TraitsOf(Op op);

}  // namespace shape

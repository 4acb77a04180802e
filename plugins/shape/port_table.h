// A row for each op that StableHLO and CHLO restrict the types of.
#pragma once

#include <array>

#include "type_class.h"

namespace shape {

// Added to the classes that a port allows: it stands for any number of values. Several such ports
// of one op share its values evenly.
inline constexpr Classes kMany = 1U << 31;

// Up to five ports, then zeros.
using PortList = std::array<Classes, 5>;

struct OpPorts {
  std::string_view opcodes;  // Set apart by spaces.
  PortList operands;
  PortList results;
  // The number that the specification gives to the first operand, as in `I1`. 0 if it gives none.
  int first_input = 1;
  // Where several ops have one opcode: the start of this one's name.
  std::string_view prefix = {};
};

// Null for an op that has no row.
const OpPorts* PortsOf(Op op);

}  // namespace shape

// The ops that `hlocheck blame` is asked about.
#pragma once

#include <string>

#include "host/engine/runner.h"

namespace hlocheck {

// An op must fit each part that is not empty.
struct OpQuery {
  bool empty() const { return op.empty() && type.empty() && target.empty(); }
  // As on the command line.
  std::string Text() const;
  // Throws Error if `type` cannot be a type.
  void Vet() const;
  // What to say if nothing fits: that `op` may be mistyped. Empty if it is an opcode.
  std::string Doubt() const;
  // A note for each op that fits.
  CheckResult Find(const Module& module) const;

  std::string op;      // An opcode in either format's spelling, or an op's name.
  std::string type;    // An element type, or an array's whole type, of a result or a part of one.
  std::string target;  // Of a custom call.
};

}  // namespace hlocheck

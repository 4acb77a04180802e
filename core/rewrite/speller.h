// The part of rewriting that knows a format's syntax. Erasing needs none, and is done elsewhere.
#pragma once

#include <memory>
#include <string>

#include "core/ir/module.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

// Its functions throw Unspellable for a change that the format, or this writer, has no text for.
class Speller {
 public:
  virtual ~Speller() = default;

  // An op that is changed, or that reads a value that is replaced or retyped.
  virtual void UpdateOp(OpId op) = 0;
  // Whatever a computation that stays repeats of its ops.
  virtual void UpdateComputation(ComputationId id) = 0;
  // The whole op that defines the inserted `value`.
  virtual std::string InsertedOp(ValueId value) = 0;
};

struct Unspellable {
  std::string what;  // Continues "needs to write ...".
};

using MakeSpeller = std::unique_ptr<Speller> (*)(const Module& module, const Changes& changes,
                                                 Splices& out);
std::unique_ptr<Speller> MakeMlirSpeller(const Module& module, const Changes& changes,
                                         Splices& out);

}  // namespace hlocheck

// The part of rewriting that knows a format's syntax. Erasing needs none, and is done elsewhere.
#pragma once

#include <memory>
#include <string>

#include "core/ir/module.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/names.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

// An input or an output of outlined ops, with its names inside and outside the new computation.
struct BorderValue {
  ValueId id;
  std::string inner;
  std::string outer;
};

struct OutlineParts {
  MadeOp caller;
  OpId last;               // The caller takes its place.
  ComputationId function;  // The computation or function around that.
  std::string callee;
  std::vector<BorderValue> inputs;
  std::vector<BorderValue> outputs;
  TextLines body;  // The outlined ops. In HLO, each is one item.
};

struct OutlineText {
  TextLines caller;
  TextLines callee;  // Empty if it is a region of the caller.
};

// Its functions throw Unspellable for a change that the format, or this writer, has no text for.
class Speller {
 public:
  Speller(const Module& module, const Changes& changes, Splices& out)
      : module_(module), changes_(changes), out_(out), text_(module.input.bytes()) {}
  virtual ~Speller() = default;

  // An op that is changed, or that reads a value that is replaced or retyped.
  virtual void UpdateOp(OpId op) = 0;
  // Whatever a computation that stays repeats of its ops.
  virtual void UpdateComputation(ComputationId id) = 0;
  // The ops that define the inserted values from `first` on that one edit brings.
  virtual TextLines InsertedOp(ValueId first) = 0;
  virtual OutlineText Outlined(const OutlineParts& parts, NamePool& names) = 0;

 protected:
  const Module& module_;
  const Changes& changes_;
  Splices& out_;
  std::string_view text_;
};

struct Unspellable {
  EditFault FaultOf(const Finding* author) const {
    return {author, "needs to write " + what + ", which hlocheck cannot do"};
  }

  std::string what;
};

using MakeSpeller = std::unique_ptr<Speller> (*)(const Module& module, const Changes& changes,
                                                 Splices& out);

}  // namespace hlocheck

// Finds an op's precedent: an earlier op with the same indices for its name, attributes and types,
// whose operands and regions have the same types.
#pragma once

#include <optional>
#include <span>

#include "core/formats/mlir/bytecode/tables.h"
#include "core/formats/scanning/precedents.h"

namespace hlocheck::bytecode {

class Repeats {
 public:
  // What an op's bytes mean depends on this.
  struct Context {
    std::span<ValueId> values;  // By their number. Those not defined yet are kNone.
    ComputationId module;       // Another one has other symbols.
    bool in_function;           // Directly.
  };

  explicit Repeats(Tables& tables);

  // Copies up to `op_count` ops, for as long as each has a precedent and no regions, and says how
  // many. Their results become the context's values from `next_value` on. It reports nothing.
  uint32_t Read(Cursor& cursor, const Context& given, uint32_t op_count, size_t& next_value);
  // The precedent, or kNone, of the assembler's current op, which has been read from `start` on.
  OpId Find(const Cursor& start, const Context& context);
  // Find has given kNone for `op`, which has ended without a finding. `weight` is what the tables
  // were charged for its attributes.
  void Offer(OpId op, uint64_t weight);

 private:
  struct Precedent {
    OpId op;
    uint64_t weight;
  };

  struct Head {
    uint8_t mask;
    stablehlo::LocationId location;
    uint32_t result_count;
    uint32_t size;  // Up to the end of its operands.
  };

  bool Scan(const Cursor& in, const Context& context, uint8_t refused, Head& head,
            Pattern& pattern);
  bool AddSignature(ComputationId region, Pattern& pattern) const;

  Tables& tables_;
  Module& module_;
  stablehlo::Assembler& assembler_;
  const uint8_t* bytes_;
  size_t location_count_;
  PrecedentTable<Precedent> precedents_;
  Pattern::Storage storage_;
  std::optional<Pattern> unmatched_;
};

}  // namespace hlocheck::bytecode

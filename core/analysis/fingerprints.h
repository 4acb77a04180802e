// Hashes of what ops and computations do, whatever their names, places and containers. They depend
// on no id, so those of two modules compare.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

using Hash = uint64_t;

inline Hash Mix(Hash hash, uint64_t more) {
  hash = (hash ^ hash >> 29U) * 0xbf58476d1ce4e5b9U + more + 0x9e3779b97f4a7c15U;
  hash = (hash ^ hash >> 32U) * 0x94d049bb133111ebU;
  return hash ^ hash >> 31U;
}

inline Hash HashOf(std::string_view text) { return std::hash<std::string_view>()(text); }

class Fingerprints {
 public:
  explicit Fingerprints(const Module& module);

  Hash OfType(TypeId type);
  // A literal that cannot be read equals only itself.
  Hash OfAttribute(AttributeId attribute);
  // Its opcode and the attributes that bear on its results. Nothing if it may give other results
  // for the same operands, leaving aside its callees.
  std::optional<Hash> OfOperation(OpId op);

  struct Function {
    std::optional<Hash> hash;       // Nothing if it may give other results for the same inputs.
    std::vector<ValueId> captures;  // What a region reads from around it, which are inputs too.
  };
  const Function& OfComputation(ComputationId computation);

 private:
  // Nothing if it cannot be read.
  std::optional<Hash> OfLiteral(AttributeId id);
  Function Describe(ComputationId id);

  const Module& module_;
  std::vector<Hash> types_;  // 0 until it is known, as in the next.
  std::vector<Hash> attributes_;
  std::vector<bool> is_unreadable_;  // By attribute, once it has a hash.
  std::vector<std::optional<Function>> computations_;
  int depth_ = 0;
};

}  // namespace hlocheck

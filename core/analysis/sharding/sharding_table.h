// Finds the sharding that is written on a value, and reads each distinct one once.
#pragma once

#include <unordered_map>

#include "core/analysis/sharding/from_shardy.h"
#include "core/analysis/sharding/sharding.h"
#include "core/ir/attribute_view.h"
#include "core/ir/module.h"

namespace hlocheck {

// What it returns lasts as long as it does.
class ShardingTable {
 public:
  explicit ShardingTable(const Module& module);

  // Any form of sharding, which stands in `computation`.
  const Sharding& Read(AttributeId attribute, ComputationId computation);
  const Sharding& OfValue(ValueId value);
  // What a function declares for a result, or null.
  const Sharding* DeclaredForResult(ComputationId function, uint32_t index);

 private:
  const Sharding* FromSignatureAttributes(AttributeView attributes, ComputationId function);
  const Sharding& OfArgument(ValueId value);
  const Sharding& OfStablehloResult(OpId op, uint32_t index);

  const Module& module_;
  ShardyReader shardy_;
  Sharding none_;
  std::unordered_map<uint64_t, Sharding> read_;  // By attribute and scope.
};

}  // namespace hlocheck

// The tree of calls, loops and branches. abi/flow.h explains an instance.
#pragma once

#include <hlocheck/abi/flow.h>

#include <span>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck::flow {

using InstanceId = Id;

struct Instance : hlocheck_instance {
  uint32_t first_child = 0;
  uint16_t depth = 0;
  uint16_t loop_depth = 0;  // Counting its own loop.
};

class Instances {
 public:
  // `has_error` is by op, or empty. Such an op runs nothing.
  Instances(const Module& module, std::vector<bool> has_error);

  size_t size() const { return instances_.size(); }
  const Instance& operator[](InstanceId id) const { return instances_[id]; }
  std::span<const InstanceId> Of(ComputationId computation) const {
    return by_computation_[computation];
  }
  bool IsCalled(ComputationId computation) const { return is_called_[computation] != 0; }
  // kNone if that callee is not followed.
  InstanceId Enter(InstanceId instance, OpId op, uint32_t callee) const;
  // The instance of `computation` that is `instance`, or that `instance` is a region within; or
  // kNone.
  InstanceId Enclosing(InstanceId instance, ComputationId computation) const;

  bool IsSound(OpId op) const {
    constexpr uint16_t kFlaws = HLOCHECK_OP_MALFORMED | HLOCHECK_OP_READS_FOREIGN;
    return (module_.ops[op].flags & kFlaws) == 0 && (has_error_.empty() || !has_error_[op]);
  }
  // As if each call were inlined.
  size_t op_count() const { return op_count_; }

 private:
  struct Site {
    OpId op;
    uint32_t callee;
    uint32_t kind;
  };

  void ListSites(OpId op);
  InstanceId Add(Instance instance);
  void AddRoot(ComputationId computation);
  void AddChildren(InstanceId parent);

  const Module& module_;
  std::vector<bool> has_error_;
  std::vector<std::vector<Site>> sites_;  // By computation, in the order of their ops.
  std::vector<Instance> instances_;
  std::vector<InstanceId> children_;  // For each instance, one for each site of its computation.
  std::vector<std::vector<InstanceId>> by_computation_;
  std::vector<uint8_t> is_called_;
  std::vector<bool> has_root_;
  size_t op_count_ = 0;
};

}  // namespace hlocheck::flow

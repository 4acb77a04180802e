// What the two formats say of a program as a whole, each in its own way.
#pragma once

#include "graph.h"

namespace hlocheck::sdk {

// The entry or, in a module with no `main`, its only public function. False if there is neither.
inline Computation ProgramOf(Module module) {
  Computation program = module.entry();
  if (program) return program;
  for (const Computation function : module.computations()) {
    if (!function.is_public()) continue;
    if (program) return {};
    program = function;
  }
  return program;
}

// Of the module's attributes.
inline Key PartitionCountKey(Module module) {
  return module.is_hlo() ? detail::LookUpOnce<Key, "num_partitions">()
                         : detail::LookUpOnce<Key, "mhlo.num_partitions">();
}

inline Key ReplicaCountKey(Module module) {
  return module.is_hlo() ? detail::LookUpOnce<Key, "replica_count">()
                         : detail::LookUpOnce<Key, "mhlo.num_replicas">();
}

// Of the attributes of the module, a function or an op.
inline Key FrontendAttributesKey(Module module) {
  return module.is_hlo() ? detail::LookUpOnce<Key, "frontend_attributes">()
                         : detail::LookUpOnce<Key, "mhlo.frontend_attributes">();
}

}  // namespace hlocheck::sdk

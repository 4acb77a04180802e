// All that `flow/1` knows of a module. Each part works only when it is asked.
#pragma once

#include "core/analysis/flow/ranges.h"
#include "core/analysis/flow/readers.h"
#include "core/analysis/flow/value_numbers.h"
#include "core/analysis/flow/variation.h"

namespace hlocheck::flow {

struct Flow {
  // `has_error` is by op, or empty.
  explicit Flow(const Module& module, std::vector<bool> has_error = {})
      : graph(module, std::move(has_error)), configs(module) {}

  Graph graph;
  BackendConfigs configs;
  Readers readers{graph};
  Constants constants{graph};
  KnownElements elements{graph, constants};
  Ranges ranges{graph, constants, elements, configs};
  ValueNumbers value_numbers{graph, constants};

  // It starts by counting the devices, which most modules never need.
  Variation& variation() {
    if (!variation_) variation_.emplace(graph, constants, elements, ranges, value_numbers);
    return *variation_;
  }

 private:
  std::optional<Variation> variation_;
};

}  // namespace hlocheck::flow

// The ops that no check has seen.
#pragma once

#include <string>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

struct UncheckedOps {
  std::string dialect;  // `hlo` for HLO.
  size_t count = 0;
};

// Keeps `counts` sorted by dialect.
void AddUnchecked(std::vector<UncheckedOps>& counts, const UncheckedOps& more);

// Those that hlocheck does not know, and those that it could not read though they have no error.
std::vector<UncheckedOps> CountUnchecked(const Module& module);

// Whether it is MLIR with ops of other dialects, and none of the dialects that hlocheck checks.
bool IsOfOtherDialects(const Module& module);

}  // namespace hlocheck

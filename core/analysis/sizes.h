#pragma once

#include <tsl/robin_map.h>

#include "core/ir/module.h"
#include "core/support/id_hash.h"

namespace hlocheck {

// What values take in memory, with packed elements and the padding of tiles.
class SizeTable {
 public:
  explicit SizeTable(const Module& module) : module_(module) {}

  // HLOCHECK_UNBOUNDED if it is not known. `layout` may be kNone.
  int64_t Bytes(TypeId type, LayoutId layout);

 private:
  int64_t Measure(const Type& type, const Layout& layout);

  const Module& module_;
  tsl::robin_map<uint64_t, int64_t, IdHash> known_;
};

}  // namespace hlocheck

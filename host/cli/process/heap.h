#pragma once

#include <cstddef>

namespace hlocheck {

// Says that this thread is about to allocate and fill so many bytes. Page faults would otherwise
// take a quarter of a run, so it asks for huge pages, and has the heap keep what is freed.
void PrepareHeap(size_t bytes);

}  // namespace hlocheck

// Page faults would take a quarter of the time for a large module.
#pragma once

#include <cstddef>
#include <string_view>

namespace hlocheck {

// About how many bytes the tables of the module in `input` take, with what plugins make of them.
size_t ExpectedHeapUse(std::string_view input);

// Says that this thread is about to allocate and fill so many bytes. If they are many, it asks for
// huge pages, and has the heap keep what is freed.
void PrepareHeap(size_t bytes);

}  // namespace hlocheck

#include "host/cli/process/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace hlocheck {

void PrepareHeap(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20U;
  constexpr size_t kLargestHeapBlock = 15 * kHugePage;  // glibc maps larger ones apart.
  [[maybe_unused]] static const bool kKeepsMemory =
      mallopt(M_MMAP_THRESHOLD, kLargestHeapBlock + kHugePage) != 0 &&
      mallopt(M_TRIM_THRESHOLD, 2 * kLargestHeapBlock) != 0;

  // Fills the heap up to the first huge page, and is never written, so it costs no memory.
  thread_local std::unique_ptr<void, decltype(&std::free)> padding(nullptr, &std::free);
  const size_t size =
      (std::min(bytes, kLargestHeapBlock - kHugePage) + kHugePage / 2) / kHugePage * kHugePage;
  if (size == 0 || padding != nullptr) return;
  auto* block = static_cast<char*>(std::malloc(size + kHugePage));
  if (block == nullptr) return;
  const size_t gap = kHugePage - reinterpret_cast<uintptr_t>(block) % kHugePage;
  madvise(block + gap, size, MADV_HUGEPAGE);
  // The rest goes back to the heap, where the next allocations find it.
  padding.reset(std::realloc(block, gap));
}

}  // namespace hlocheck

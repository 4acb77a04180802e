#include "host/support/heap.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "core/formats/mlir/bytecode/reader.h"

namespace hlocheck {
namespace {

constexpr size_t kHugePage = size_t{2} << 20U;
constexpr size_t kLargestHeapBlock = 15 * kHugePage;  // glibc maps much larger ones apart.

// Once glibc has seen a block freed, it takes those of that size from the heap, and keeps twice as
// much. Unlike `mallopt`, this leaves the limits that a program has chosen as they are.
void RaiseHeapLimits() {
  void* volatile block = std::malloc(kLargestHeapBlock + kHugePage / 2);
  std::free(block);
}

}  // namespace

size_t ExpectedHeapUse(std::string_view input) {
  // An op takes about 100 bytes of text or of a proto, but 14 of bytecode.
  return input.size() * (input.starts_with(bytecode::kMagic) ? 21 : 3);
}

void PrepareHeap(size_t bytes) {
  // Fills the heap up to the first huge page, and is never written, so it costs no memory.
  thread_local std::unique_ptr<void, decltype(&std::free)> padding(nullptr, &std::free);
  const size_t size =
      (std::min(bytes, kLargestHeapBlock - kHugePage) + kHugePage / 2) / kHugePage * kHugePage;
  if (size == 0 || padding != nullptr) return;
  RaiseHeapLimits();
  auto* block = static_cast<char*>(std::malloc(size + kHugePage));
  if (block == nullptr) return;
  const size_t gap = kHugePage - reinterpret_cast<uintptr_t>(block) % kHugePage;
  madvise(block + gap, size, MADV_HUGEPAGE);
  // The rest goes back to the heap, where the next allocations find it.
  padding.reset(std::realloc(block, gap));
}

}  // namespace hlocheck

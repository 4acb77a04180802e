// Loads a profile and plans a run with it.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "core/support/error.h"
#include "core/support/format.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static const int file = memfd_create("hlocheck.toml", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size)) {
    std::abort();
  }
  ProfileFlags flags = FuzzingFlags();
  flags.config = Format("/proc/self/fd/{}", file);
  try {
    PlanResolver(flags).PlanFor("dump/module.after_optimizations.txt");
  } catch (const Error&) {
    return 0;  // The one way in which a bad profile may end.
  }
  return 0;
}

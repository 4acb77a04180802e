#include "host/cli/process/mapped_input.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "core/ir/limits.h"
#include "host/support/heap.h"

namespace hlocheck {
namespace {

Input MapOrRead(const std::string& path) {
  constexpr size_t kSmallestMapped = size_t{1} << 17;
  struct stat status {};
  const size_t size = path != "-" && stat(path.c_str(), &status) == 0 ? status.st_size : 0;
  if (size < kSmallestMapped || size > kMaxInputBytes) return Input::FromPath(path);

  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), &std::fclose);
  void* area = file == nullptr ? MAP_FAILED
                               : mmap(nullptr, size + Input::kPadding, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) return Input::FromPath(path);
  Input input = Input::Adopt(static_cast<char*>(area), size,
                             [](char* data, size_t used) { munmap(data, used + Input::kPadding); });
  // The last page is a copy, so that zeros follow the bytes even if the file grows.
  const size_t rest = size % static_cast<size_t>(getpagesize());
  const size_t pages = size - rest;
  const int descriptor = fileno(file.get());
  const bool is_mapped =
      mmap(area, pages, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, descriptor, 0) == area &&
      pread(descriptor, static_cast<char*>(area) + pages, rest, static_cast<off_t>(pages)) ==
          static_cast<ssize_t>(rest);
  return is_mapped ? std::move(input) : Input::FromPath(path);
}

}  // namespace

Input MapInput(const std::string& path) {
  Input input = MapOrRead(path);
  PrepareHeap(ExpectedHeapUse(input.bytes()));
  return input;
}

}  // namespace hlocheck

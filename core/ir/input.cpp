#include "core/ir/input.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>

#include "core/ir/limits.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "core/support/heap.h"

namespace hlocheck {
namespace {

constexpr size_t kFirstPipeBuffer = size_t{1} << 16;
constexpr size_t kSmallestMapped = size_t{1} << 17;

[[noreturn]] void ThrowUnreadable(const std::string& path) {
  throw Error(Format("cannot read `{}`: {}", path, std::generic_category().message(errno)));
}

}  // namespace

void Input::Free::operator()(char* data) const {
  if (mapped_size == 0) return std::free(data);
  munmap(data, mapped_size);
}

// The last page is a copy, so that zeros follow the bytes even if the file grows.
bool Input::Map(int descriptor, size_t size) {
  void* area =
      mmap(nullptr, size + kPadding, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED) return false;
  data_ = {static_cast<char*>(area), Free{size + kPadding}};
  size_ = size;
  const size_t rest = size % static_cast<size_t>(getpagesize());
  const size_t pages = size - rest;
  return mmap(area, pages, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, descriptor, 0) ==
             area &&
         pread(descriptor, data_.get() + pages, rest, static_cast<off_t>(pages)) ==
             static_cast<ssize_t>(rest);
}

// realloc grows a large block without copying it.
void Input::Reserve(size_t capacity) {
  char* old = data_.release();
  auto* larger = static_cast<char*>(std::realloc(old, capacity + kPadding));
  data_.reset(larger != nullptr ? larger : old);
  if (larger == nullptr) throw std::bad_alloc();
}

void Input::Seal(size_t limit) {
  too_large_ = size_ > limit;
  size_ = std::min(size_, limit);
  std::memset(data_.get() + size_, 0, kPadding);
}

Input Input::FromBytes(std::string_view bytes) {
  return FromStream(bytes.size(), bytes.size(),
                    [&](char* buffer, size_t size) { return bytes.copy(buffer, size); });
}

Input Input::FromPath(const std::string& path) {
  return ReadPath(path, kMaxInputBytes, Manner::kWhole);
}

Input Input::MappedFromPath(const std::string& path) {
  return ReadPath(path, kMaxInputBytes, Manner::kMapped);
}

Input Input::StartOfPath(const std::string& path, size_t size) {
  return ReadPath(path, size, Manner::kStart);
}

Input Input::ReadPath(const std::string& path, size_t limit, Manner manner) {
  const bool is_stdin = path == "-";
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      is_stdin ? nullptr : std::fopen(path.c_str(), "rbe"), &std::fclose);
  FILE* file = is_stdin ? stdin : opened.get();
  struct stat status {};
  if (file == nullptr || fstat(fileno(file), &status) != 0) ThrowUnreadable(path);

  const size_t expected_size =
      S_ISREG(status.st_mode) ? static_cast<size_t>(status.st_size) : kFirstPipeBuffer;
  // A file that is sure to be refused is not worth reading.
  if (manner != Manner::kStart && expected_size > limit) limit = 0;
  // For the tables that the text becomes, and for what plugins make of them.
  if (manner != Manner::kStart) PrepareHeap(std::min(expected_size, limit) * 3);
  if (manner == Manner::kMapped && !is_stdin && expected_size >= kSmallestMapped && limit != 0) {
    if (Input mapped; mapped.Map(fileno(file), expected_size)) return mapped;
  }
  return FromStream(expected_size, limit, [&](char* buffer, size_t size) {
    const size_t count = std::fread(buffer, 1, size, file);
    if (std::ferror(file) != 0) ThrowUnreadable(path);
    return count;
  });
}

}  // namespace hlocheck

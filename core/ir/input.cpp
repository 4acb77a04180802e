#include "core/ir/input.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "core/ir/limits.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr size_t kFirstPipeBuffer = size_t{1} << 16;

[[noreturn]] void ThrowUnreadable(const std::string& path) {
  throw Error(Format("cannot read `{}`: {}", path, std::generic_category().message(errno)));
}

}  // namespace

Input::Input(size_t capacity) : data_(new char[capacity + kPadding]) {}

void Input::Seal() { std::memset(data_.get() + size_, 0, kPadding); }

Input Input::FromBytes(std::string_view bytes) {
  Input input(bytes.size());
  input.size_ = bytes.copy(input.data_.get(), bytes.size());
  input.Seal();
  return input;
}

Input Input::FromPath(const std::string& path) {
  const bool is_stdin = path == "-";
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      is_stdin ? nullptr : std::fopen(path.c_str(), "rbe"), &std::fclose);
  FILE* file = is_stdin ? stdin : opened.get();
  struct stat status {};
  if (file == nullptr || fstat(fileno(file), &status) != 0) ThrowUnreadable(path);

  // One byte more than a file holds, so that the first read also meets its end.
  size_t capacity =
      S_ISREG(status.st_mode) ? static_cast<size_t>(status.st_size) + 1 : kFirstPipeBuffer;
  Input input(0);
  while (capacity <= kMaxInputBytes + 1) {
    Input larger(capacity);
    larger.size_ = input.bytes().copy(larger.data_.get(), input.size_);
    input = std::move(larger);
    input.size_ += std::fread(input.data_.get() + input.size_, 1, capacity - input.size_, file);
    if (std::ferror(file) != 0) ThrowUnreadable(path);
    if (input.size_ < capacity) {
      input.Seal();
      return input;
    }
    capacity = std::max(2 * capacity, kFirstPipeBuffer);
  }
  input = FromBytes("");
  input.too_large_ = true;
  return input;
}

}  // namespace hlocheck

#include "core/ir/input.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <new>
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

void Input::Free::operator()(char* data) const {
  release != nullptr ? release(data, size) : std::free(data);
}

Input Input::Adopt(char* data, size_t size, Release release) {
  Input input;
  input.data_ = {data, Free{release, size}};
  input.size_ = size;
  return input;
}

Input Input::View() const {
  Input view = Adopt(data_.get(), size_, [](char* /*data*/, size_t /*size*/) {});
  view.too_large_ = too_large_;
  return view;
}

char* Input::Resize(size_t size) {
  if (data_.get_deleter().release != nullptr) *this = FromBytes(bytes());
  Reserve(size);
  size_ = size;
  Seal(size);
  return data_.get();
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
  return ReadPath(path, kMaxInputBytes, /*wants_whole=*/true);
}

Input Input::StartOfPath(const std::string& path, size_t size) {
  return ReadPath(path, size, /*wants_whole=*/false);
}

Input Input::ReadPath(const std::string& path, size_t limit, bool wants_whole) {
  const bool is_stdin = path == "-";
  const std::unique_ptr<FILE, int (*)(FILE*)> opened(
      is_stdin ? nullptr : std::fopen(path.c_str(), "rbe"), &std::fclose);
  FILE* file = is_stdin ? stdin : opened.get();
  struct stat status {};
  if (file == nullptr || fstat(fileno(file), &status) != 0) ThrowUnreadable(path);

  const size_t expected_size =
      S_ISREG(status.st_mode) ? static_cast<size_t>(status.st_size) : kFirstPipeBuffer;
  // A file that is sure to be refused is not worth reading.
  if (wants_whole && expected_size > limit) limit = 0;
  return FromStream(expected_size, limit, [&](char* buffer, size_t size) {
    const size_t count = std::fread(buffer, 1, size, file);
    if (std::ferror(file) != 0) ThrowUnreadable(path);
    return count;
  });
}

}  // namespace hlocheck

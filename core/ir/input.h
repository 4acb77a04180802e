#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

namespace hlocheck {

// A file's bytes, followed by zeros so that a scanner may read ahead without a bounds check.
class Input {
 public:
  static constexpr size_t kPadding = 64;

  // `-` is standard input. These two throw Error if it cannot be read.
  static Input FromPath(const std::string& path);

  // Only the first `size` bytes.
  static Input StartOfPath(const std::string& path, size_t size);
  static Input FromBytes(std::string_view bytes);

  using Release = void (*)(char* data, size_t size);
  // Takes over `size` bytes that already have their padding.
  static Input Adopt(char* data, size_t size, Release release);

  // At most `limit` bytes of a stream. `read(buffer, size)` gives how many bytes it wrote, which
  // are fewer than `size` only at the end.
  template <class Read>
  static Input FromStream(size_t expected_size, size_t limit, Read read) {
    Input input;
    // One byte more than there should be, so that the first read also meets the end.
    for (size_t capacity = expected_size + 1;; capacity *= 2) {
      capacity = capacity > limit ? limit + 1 : capacity;
      input.Reserve(capacity);
      input.size_ += read(input.data_.get() + input.size_, capacity - input.size_);
      if (input.size_ < capacity || capacity > limit) break;
    }
    input.Seal(limit);
    return input;
  }

  // The same bytes, not copied. It lasts until this one is resized or destroyed.
  Input View() const;
  // Keeps as many of the bytes as fit, and gives them for writing.
  char* Resize(size_t size);

  std::string_view bytes() const { return {data_.get(), size_}; }
  // There was more than the limit, which for a whole file is kMaxInputBytes.
  bool too_large() const { return too_large_; }

 private:
  struct Free {
    void operator()(char* data) const;
    Release release;  // Null if the bytes are on the heap.
    size_t size;
  };

  Input() = default;
  static Input ReadPath(const std::string& path, size_t limit, bool wants_whole);
  void Reserve(size_t capacity);
  void Seal(size_t limit);

  std::unique_ptr<char, Free> data_{nullptr, Free{nullptr, 0}};
  size_t size_ = 0;
  bool too_large_ = false;
};

}  // namespace hlocheck

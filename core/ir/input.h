#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace hlocheck {

// A file's bytes, followed by zeros so that a scanner may read ahead without a bounds check.
class Input {
 public:
  static constexpr size_t kPadding = 64;

  // `-` is standard input. Throws Error if it cannot be read.
  static Input FromPath(const std::string& path);
  static Input FromBytes(std::string_view bytes);

  std::string_view bytes() const { return {data_.get(), size_}; }
  // It holds more than kMaxInputBytes, and `bytes` is empty.
  bool too_large() const { return too_large_; }

 private:
  explicit Input(size_t capacity);
  void Seal();

  std::unique_ptr<char[]> data_;
  size_t size_ = 0;
  bool too_large_ = false;
};

}  // namespace hlocheck

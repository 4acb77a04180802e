// The primitives of MLIR bytecode. Each read is checked, and throws Refusal if it cannot be right.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/ir/ids.h"

namespace hlocheck::bytecode {

struct Flagged {
  uint64_t value;
  bool flag;
};

class Cursor {
 public:
  Cursor(std::string_view input, Span range) : input_(input), at_(range.begin), end_(range.end) {}

  uint32_t offset() const { return at_; }
  uint32_t left() const { return end_ - at_; }
  bool AtEnd() const { return at_ == end_; }

  uint8_t Byte() { return static_cast<uint8_t>(input_[Take(1).begin]); }
  Span Take(uint64_t size) {
    if (size > left()) FailOnEnd();
    const uint32_t begin = at_;
    at_ += static_cast<uint32_t>(size);
    return {begin, at_};
  }
  // The next `size` bytes, which this one then skips.
  Cursor Split(uint64_t size) { return {input_, Take(size)}; }

  uint64_t Varint() {
    const uint8_t first = Byte();
    if ((first & 1U) != 0) return first >> 1U;
    return (first & 2U) != 0 ? uint32_t{Byte()} << 6U | first >> 2U : LongVarint(first);
  }
  int64_t Signed() {
    const uint64_t zigzag = Varint();
    return static_cast<int64_t>(zigzag >> 1U ^ (0 - (zigzag & 1U)));
  }
  Flagged VarintAndFlag() {
    const uint64_t both = Varint();
    return {both >> 1U, (both & 1U) != 0};
  }

  // Of things that take a byte or more each, so that a lying count cannot claim memory.
  uint32_t Count() { return AsCount(Varint()); }
  uint32_t AsCount(uint64_t count) const {
    if (count > left()) FailOnCount(count);
    return static_cast<uint32_t>(count);
  }
  // Into a table of `size` of `noun`.
  uint32_t Index(size_t size, std::string_view noun) { return AsIndex(Varint(), size, noun); }
  uint32_t AsIndex(uint64_t index, size_t size, std::string_view noun) const {
    if (index >= size) FailOnIndex(index, size, noun);
    return static_cast<uint32_t>(index);
  }

  [[noreturn]] void Fail(std::string_view fault) const;

 private:
  uint64_t LongVarint(uint8_t first);
  [[noreturn]] void FailOnEnd() const;
  [[noreturn]] void FailOnCount(uint64_t count) const;
  [[noreturn]] void FailOnIndex(uint64_t index, size_t size, std::string_view noun) const;

  std::string_view input_;
  uint32_t at_;
  uint32_t end_;
};

}  // namespace hlocheck::bytecode

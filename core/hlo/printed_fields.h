// A shortcut through `{name=1 other="text"}`, as XLA prints metadata and the rows of its tables.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/hlo/chunk.h"
#include "core/hlo/scanner.h"

namespace hlocheck::hlo {

// It reports nothing. At anything unusual it gives up, and the caller reads the fields in full.
// It is fast where the names are constants.
class PrintedFields {
 public:
  explicit PrintedFields(const Scanner& in) : at_(in.at() + 1), is_usual_(in.Peek() == '{') {}

  // Whether `name=` came next. Its value must then be taken.
  [[gnu::always_inline]] bool EatKey(std::string_view name) {
    if (!is_usual_ || std::memcmp(at_, name.data(), name.size()) != 0 || at_[name.size()] != '=') {
      return false;
    }
    at_ += name.size() + 1;
    return true;
  }

  // One that surely fits in 32 bits.
  [[gnu::always_inline]] uint32_t TakeNumber() {
    constexpr ptrdiff_t kMostDigits = 9;
    const char* first = at_;
    uint32_t number = 0;
    for (; IsDigit(*at_); ++at_) number = 10 * number + static_cast<uint32_t>(*at_ - '0');
    EndValue(at_ != first && at_ - first <= kMostDigits);
    return number;
  }

  // One with no escapes, on one line.
  [[gnu::always_inline]] void TakeString() {
    if (*at_ != '"') return EndValue(false);
    for (++at_;; at_ += kChunkSize) {
      const Chunk chunk = ChunkAt(at_);
      if (const uint32_t stops = TopBits((chunk == '"') | (chunk == '\\') | (chunk <= '\n'))) {
        at_ += FirstBit(stops);
        return EndValue(*at_++ == '"');
      }
    }
  }

  // Moves `in` past the `}`, if that comes next and all was usual.
  [[gnu::always_inline]] bool Close(Scanner& in) const {
    if (!is_usual_ || *at_ != '}') return false;
    in.MoveTo(at_ + 1);
    return true;
  }

 private:
  [[gnu::always_inline]] void EndValue(bool is_usual) {
    is_usual_ = is_usual && (*at_ == ' ' || *at_ == '}');
    if (*at_ == ' ') ++at_;
  }

  const char* at_;
  bool is_usual_;
};

}  // namespace hlocheck::hlo

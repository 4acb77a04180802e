// A shortcut through `{name=1 other="text"}`, as XLA prints metadata and the rows of its tables.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/formats/hlo/text/scanner.h"
#include "core/formats/scanning/chunk.h"

namespace hlocheck::hlo {

// It reports nothing. At anything unusual it gives up, and the caller reads the fields in full.
// It is fast where the names are constants.
class PrintedFields {
 public:
  explicit PrintedFields(const char* at) : at_(at + 1), is_usual_(*at == '{') {}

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
    uint32_t number = 0;
    const char* end = ScanSmallNumber(at_, number);
    if (end != nullptr) at_ = end;
    EndValue(end != nullptr);
    return number;
  }

  // One on one line, in which only quotes and backslashes are escaped.
  [[gnu::always_inline]] void TakeString() {
    if (*at_ != '"') return EndValue(false);
    for (++at_;;) {
      const Chunk chunk = ChunkAt(at_);
      const uint32_t stops = TopBits((chunk == '"') | (chunk == '\\') | (chunk <= '\n'));
      if (stops == 0) {
        at_ += kChunkSize;
        continue;
      }
      at_ += FirstBit(stops);
      if (*at_ != '\\' || (at_[1] != '\'' && at_[1] != '"' && at_[1] != '\\')) break;
      at_ += 2;
    }
    EndValue(*at_++ == '"');
  }

  // Past the `}`, if that comes next and all was usual; else null.
  [[gnu::always_inline]] const char* End() const {
    return is_usual_ && *at_ == '}' ? at_ + 1 : nullptr;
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

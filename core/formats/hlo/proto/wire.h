// Steps through a message's fields once, for the loops that every op passes through.
#pragma once

#include <protozero/exception.hpp>
#include <protozero/types.hpp>
#include <protozero/varint.hpp>
#include <string_view>

namespace hlocheck::proto {

using Field = uint32_t;
using Wire = protozero::pbf_wire_type;

constexpr uint32_t TagOf(Field field, Wire type) {
  return field << 3U | static_cast<uint32_t>(type);
}

// The bytes are part of an Input, whose padding lets a read start at their end. Anything here
// throws protozero::exception at broken bytes.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

  const char* at() const { return at_; }
  bool AtEnd() const { return at_ == end_; }

  // Not at the end.
  [[gnu::always_inline]] uint32_t Tag() {
    constexpr Field kFirstReserved = 19000;
    constexpr Field kLastReserved = 19999;
    // The tags of fields 1 to 15 take one byte.
    const auto first = static_cast<int8_t>(*at_);
    if (first >= static_cast<int>(TagOf(1, Wire::varint))) return ++at_, first;
    const auto tag = static_cast<uint32_t>(Varint());
    const Field field = tag >> 3U;
    if (field == 0 || (field >= kFirstReserved && field <= kLastReserved)) Refuse();
    return tag;
  }

  [[gnu::always_inline]] uint64_t Varint() {
    constexpr unsigned kMostBits = 64;
    uint64_t byte = static_cast<uint8_t>(*at_++);
    uint64_t value = byte & 0x7fU;
#pragma GCC unroll 3
    for (unsigned shift = 7; byte >= 0x80; shift += 7) {
      if (shift >= kMostBits) Refuse();
      byte = static_cast<uint8_t>(*at_++);
      value |= (byte & 0x7fU) << shift;
    }
    if (at_ > end_) Refuse();
    return value;
  }

  [[gnu::always_inline]] std::string_view Bytes() { return Take(static_cast<uint32_t>(Varint())); }

  [[gnu::always_inline]] std::string_view Take(size_t size) {
    if (size > static_cast<size_t>(end_ - at_)) Refuse();
    at_ += size;
    return {at_ - size, size};
  }

  // The value that follows `tag`.
  [[gnu::always_inline]] void Skip(uint32_t tag) {
    const auto type = static_cast<Wire>(tag & 7U);
    if (type == Wire::length_delimited) {
      Bytes();
    } else if (type == Wire::varint) {
      Varint();
    } else if (type == Wire::fixed32 || type == Wire::fixed64) {
      Take(type == Wire::fixed32 ? 4 : 8);
    } else {
      Refuse();
    }
  }

 private:
  [[noreturn, gnu::noinline]] static void Refuse() { throw protozero::exception{}; }

  const char* at_;
  const char* end_;
};

}  // namespace hlocheck::proto

#include "core/formats/hlo/proto/envelope.h"

#include <algorithm>
#include <protozero/pbf_reader.hpp>

namespace hlocheck::proto {
namespace {

constexpr int kMostEnvelopes = 2;

}  // namespace

std::string_view StartOfField(std::string_view message, uint32_t number) {
  try {
    protozero::pbf_reader fields(message.data(), message.size());
    if (!fields.next(number, protozero::pbf_wire_type::length_delimited)) return {};
    const char* at = fields.data().data();
    const char* end = message.data() + message.size();
    const uint64_t length = protozero::decode_varint(&at, end);
    return {at, std::min<uint64_t>(length, end - at)};
  } catch (const protozero::exception&) {
    return {};
  }
}

namespace {

// Its first computation's first instruction has an opcode.
bool StartsAsModule(std::string_view message) {
  const std::string_view opcode = StartOfField(StartOfField(StartOfField(message, 3), 2), 2);
  return !opcode.empty() && opcode[0] >= 'a' && opcode[0] <= 'z';
}

}  // namespace

std::optional<int> CountEnvelopes(std::string_view bytes) {
  // Text has no byte that tags field 2, and so is spared a walk that would end in an exception.
  constexpr size_t kBytesSearched = 4096;
  if (bytes.substr(0, kBytesSearched).find('\x12') == std::string_view::npos) return {};
  for (int count = 0; count <= kMostEnvelopes; ++count) {
    if (StartsAsModule(bytes)) return count;
    bytes = StartOfField(bytes, 1);
  }
  return {};
}

}  // namespace hlocheck::proto

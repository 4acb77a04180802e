// An `HloModuleProto` comes bare, or as field 1 of an `HloProto`, which can be field 1 of an
// `HloSnapshot`. Protocol buffers do not say which they are.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hlocheck::proto {

// How many messages are around the module, or nothing if these bytes hold none. They may be cut
// short anywhere after the first op's opcode.
std::optional<int> CountEnvelopes(std::string_view bytes);

// As much of the first length-delimited field `number` as `message` has, or nothing.
std::string_view StartOfField(std::string_view message, uint32_t number);

}  // namespace hlocheck::proto

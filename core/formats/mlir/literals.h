// The elements of `dense<...>`, which are decoded only on demand.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck::stablehlo {

// A literal attribute's `encoding`: what its `text` holds. One element stands for all.
enum LiteralEncoding : uint8_t {
  kElidedLiteral,
  kNumberLiteral,  // Numbers, with any brackets and commas.
  kHexLiteral,     // Two hexadecimal digits for each byte.
  kRawLiteral,     // Little-endian bytes. Elements of type `i1` have a bit or a byte each.
};

// Whether `bytes` raw bytes, the first of which is `first_byte`, can be a literal of `type`.
bool FitsRawBytes(const Module& module, TypeId type, uint64_t bytes, uint8_t first_byte);

// Gives the literal of a `dense_resource` its bytes, if they are as many as its type has.
void AttachBlob(Module& module, AttributeId literal, LiteralEncoding encoding, Span bytes);

struct ScannedReal {
  double value;  // Infinite if a double cannot hold it.
  size_t size;
};

// The decimal number, with no sign, that `text` starts with.
ScannedReal RealFromDigits(std::string_view text);

// As SourceDetails::ReadLiteral.
bool DecodeLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals);

// Whether it is a literal of a type that lists of numbers, flags or layouts have.
bool MayBeTable(const Module& module, AttributeId id);

// The elements of a literal of integers, of which real attributes have few. Nothing if it is none.
std::optional<std::vector<int64_t>> ElementsOf(const Module& module, AttributeId id);

}  // namespace hlocheck::stablehlo

#include "core/formats/mlir/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

#include "core/ir/decoded_elements.h"
#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/support/arithmetic.h"

namespace hlocheck::stablehlo {
namespace {

// A quantized tensor's literal holds its storage type.
ElementId StoredElement(const Module& module, TypeId type) {
  const ElementId element = module.types[type].element;
  const Element& record = module.elements[element];
  return record.kind == HLOCHECK_ELEMENT_QUANTIZED ? record.component : element;
}

uint64_t BytesOf(const Element& element) { return StoredBytes(element.bits); }

// Of booleans, at a bit each.
uint64_t PackedBytes(uint64_t count) { return BytesOfElements(static_cast<int64_t>(count), 1); }

// Gives the end of the number at `at`, which has been checked.
const char* DecodeNumber(const char* at, const char* end, DecodedElements& out, size_t index) {
  if (*at == 't' || *at == 'f') {
    out.SetBits(index, *at == 't' ? 1 : 0);
    return at + (*at == 't' ? 4 : 5);
  }
  const bool is_negative = *at == '-';
  while (at < end && (*at < '0' || *at > '9')) ++at;
  const bool is_hex = end - at > 2 && at[1] == 'x';
  if (out.is_float() && !is_hex) {
    const ScannedReal real = RealFromDigits({at, end});
    out.SetReal(index, is_negative ? -real.value : real.value);
    return at + real.size;
  }
  uint64_t bits = 0;
  at = std::from_chars(at + (is_hex ? 2 : 0), end, bits, is_hex ? 16 : 10).ptr;
  out.SetBits(index, is_negative ? 0 - bits : bits);
  return at;
}

bool DecodeNumbers(std::string_view text, DecodedElements& out) {
  const char* end = text.data() + text.size();
  size_t count = 0;
  for (const char* at = text.data(); at < end && count < out.size();) {
    if (*at == '/') {
      at = std::find(at, end, '\n');
    } else if ((*at >= '0' && *at <= '9') || *at == '-' || *at == 't' || *at == 'f') {
      at = DecodeNumber(at, end, out, count++);
    } else {
      ++at;
    }
  }
  if (count == 1) out.RepeatFirst();
  return count == 1 || count == out.size();
}

bool DecodeBytes(std::string_view text, bool is_hex, const Element& element, uint64_t count,
                 DecodedElements& out) {
  const uint64_t size = is_hex ? text.size() / 2 : text.size();
  const auto byte = [&](uint64_t index) {
    auto value = static_cast<uint8_t>(text[index]);
    if (is_hex) std::from_chars(&text[2 * index], &text[2 * index] + 2, value, 16);
    return uint64_t{value};
  };
  const uint64_t width = BytesOf(element);
  const bool is_packed = element.bits == 1 && size != count && size == PackedBytes(count) &&
                         !(size == 1 && byte(0) == 0xff);
  const bool is_splat = !is_packed && size == width;
  if (!is_packed && !is_splat && size / width < out.size()) return false;
  for (size_t index = 0; index < (is_splat ? 1 : out.size()); ++index) {
    uint64_t bits = 0;
    if (is_packed) {
      bits = byte(index / 8) >> index % 8;
    } else {
      for (uint64_t i = 0; i < width; ++i) bits |= byte(index * width + i) << 8 * i;
    }
    out.SetBits(index, bits);
  }
  if (is_splat) out.RepeatFirst();
  return true;
}

}  // namespace

bool FitsRawBytes(const Module& module, TypeId type, uint64_t bytes, uint8_t first_byte) {
  const Element& element = module.elements[StoredElement(module, type)];
  const auto count = static_cast<uint64_t>(module.types[type].element_count);
  if (element.bits == 0) return true;  // Its width is not known.
  if (element.bits == 1) {
    return bytes == count || bytes == PackedBytes(count) ||
           (bytes == 1 && (first_byte <= 1 || first_byte == 0xff));
  }
  return bytes == BytesOf(element) || bytes == count * BytesOf(element);
}

void AttachBlob(Module& module, AttributeId literal, LiteralEncoding encoding, Span bytes) {
  Attribute& attribute = module.attributes[literal];
  if (attribute.kind != AttributeKind::kLiteral) return;
  const Type& type = module.types[attribute.type];
  if (type.kind != HLOCHECK_TYPE_ARRAY) return;
  const uint64_t size =
      type.element_count * BytesOf(module.elements[StoredElement(module, attribute.type)]);
  if (bytes.size() != size * (encoding == kHexLiteral ? 2 : 1)) return;
  attribute.encoding = encoding;
  attribute.text = bytes;
}

ScannedReal RealFromDigits(std::string_view text) {
  double value = 0;
  const auto [last, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text = {text.data(), last};
  const bool is_tiny = text.find('-') != std::string_view::npos;
  return {error == std::errc() || is_tiny ? value : HUGE_VAL, text.size()};
}

bool DecodeLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals) {
  const Type& type = module.types[literal.type];
  if (literal.encoding == kElidedLiteral || type.kind != HLOCHECK_TYPE_ARRAY) return false;
  const ElementId element = StoredElement(module, literal.type);
  const Element& record = module.elements[element];
  DecodedElements out(module, element, ints, reals);
  if (record.component != kNone || record.bits == 0 || record.bits > 64 || type.element_count < 0 ||
      out.size() > static_cast<uint64_t>(type.element_count)) {
    return false;
  }
  if (out.size() == 0) return true;
  const std::string_view text = module.Text(literal.text);
  if (literal.encoding == kNumberLiteral) return DecodeNumbers(text, out);
  return DecodeBytes(text, literal.encoding == kHexLiteral, record,
                     static_cast<uint64_t>(type.element_count), out);
}

bool MayBeTable(const Module& module, AttributeId id) {
  const Attribute& literal = module.attributes[id];
  if (literal.kind != AttributeKind::kLiteral) return false;
  const ElementId element = module.types[literal.type].element;
  return element == element::kS64 || element == element::kPred || element == element::kIndex;
}

std::optional<std::vector<int64_t>> ElementsOf(const Module& module, AttributeId id) {
  const Attribute& literal = module.attributes[id];
  if (literal.kind != AttributeKind::kLiteral) return {};
  // One element can stand for any number, which must not claim more memory than the bytes could.
  const int64_t count = module.types[literal.type].element_count;
  if (count < 0 || count > std::max(literal.text.size(), 2 * kMaxRank)) return {};
  std::vector<int64_t> elements(count);
  if (!DecodeLiteral(module, literal, elements, {})) return {};
  return elements;
}

}  // namespace hlocheck::stablehlo

#include "core/rewrite/literal_text.h"

#include <algorithm>
#include <cmath>

#include "core/ir/limits.h"
#include "core/rewrite/speller.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// HLO has no short form for one element repeated; a plugin should broadcast a scalar instead.
constexpr size_t kMostRepeatedElements = 4096;

// Saturates just past `limit`. Counts the innermost lists of an empty array.
size_t LeafCount(std::span<const int64_t> dims, size_t limit) {
  size_t count = 1;
  for (const int64_t dim : dims) {
    if (dim == 0) break;
    if (static_cast<size_t>(dim) > limit / count) return limit + 1;
    count *= static_cast<size_t>(dim);
  }
  return count;
}

std::string NestedFrom(const Module& module, const NewAttribute& literal, ArrayShape shape,
                       size_t& next) {
  if (shape.dims.empty()) return ElementOfLiteral(module, literal, shape.element, next++);
  std::string items;
  for (int64_t i = 0; i < shape.dims.front(); ++i) {
    if (i != 0) items += ", ";
    items += NestedFrom(module, literal, {shape.element, shape.dims.subspan(1)}, next);
  }
  if (module.dialect != Dialect::kHlo) return Format("[{}]", items);
  return shape.dims.size() > 1 && !items.empty() ? Format("{{ {} }}", items)
                                                 : Format("{{{}}}", items);
}

std::string NewLayoutText(const NewType& array) {
  const NewLayout& layout = array.array_layout;
  std::vector<int64_t> order = layout.minor_to_major;
  if (order.empty() &&
      (!layout.tiles.empty() || layout.element_bits != 0 || layout.memory_space != 0)) {
    for (int64_t dim = std::ssize(array.dims); dim-- > 0;) order.push_back(dim);
  }
  return LayoutText(order, layout.tiles.empty() ? "" : "T" + layout.tiles, layout.element_bits,
                    layout.memory_space);
}

}  // namespace

// MLIR has no word for an infinity or a NaN, only its bits.
std::string FloatText(Dialect dialect, double real, const Element& type) {
  if (std::isfinite(real) || dialect == Dialect::kHlo) return RealText(real);
  // The narrower types each have their own bits for these, or none.
  if (type.bits < 16 || type.bits > 64) throw Unspellable{Format("{} in {} bits", real, type.bits)};
  const uint64_t one = 1;
  uint64_t bits = ((one << type.exponent_bits) - 1) << type.mantissa_bits;
  if (std::isnan(real)) bits |= one << (type.mantissa_bits - 1);
  if (real < 0) bits |= one << (type.exponent_bits + type.mantissa_bits);
  return Format("0x{:X}", bits);
}

bool ArrayShape::is_empty() const { return std::ranges::find(dims, 0) != dims.end(); }

ArrayShape ShapeOfLiteral(const Module& module, const NewType& type) {
  if (!type.members.empty()) throw Unspellable{"a constant that is a tuple"};
  if (type.type == kNone) return {type.element, type.dims};
  const Type& known = module.types[type.type];
  if (known.kind != HLOCHECK_TYPE_ARRAY || known.dynamic_dims != 0) {
    throw Unspellable{Format("a constant of type `{}`", TypeText(module, type.type, kNone, 8))};
  }
  return {known.element, module.Ints(known.dims)};
}

std::string NewTypeText(const Module& module, const NewType& type) {
  if (!type.members.empty()) {
    std::vector<std::string> members;
    members.reserve(type.members.size());
    for (const NewType& member : type.members) members.push_back(NewTypeText(module, member));
    return Format("({})", CommaList(members));
  }
  if (type.type == kNone) {
    return ArrayText(module, type.element, type.dims, 0) +
           (module.dialect == Dialect::kHlo ? NewLayoutText(type) : "");
  }
  // With aliases, a short text can stand for a tuple that is too large to write out.
  std::string text = TypeText(module, type.type, type.layout, kMaxTupleParts);
  if (std::ssize(text) > kMaxTupleParts && text.find("...") != std::string::npos) {
    throw Unspellable{Format("a tuple type of more than {} parts", kMaxTupleParts)};
  }
  return text;
}

std::string CommaList(std::span<const std::string> items) {
  std::string text;
  for (const std::string& item : items) text.append(text.empty() ? "" : ", ").append(item);
  return text;
}

std::string QuotedText(std::string_view text, Dialect dialect) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && letter != '"' && letter != '\\') {
      quoted += letter;
    } else {
      quoted += dialect == Dialect::kHlo ? Format("\\{:03o}", byte) : Format("\\{:02X}", byte);
    }
  }
  return quoted + '"';
}

std::string RealText(double real) {
  std::string text = Format("{}", real);
  if (std::isfinite(real) && text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return text;
}

std::string ElementOfLiteral(const Module& module, const NewAttribute& literal, ElementId element,
                             size_t index) {
  const bool is_real = !literal.reals.empty();
  const size_t count = is_real ? literal.reals.size() : literal.ints.size();
  if (count == 1) index = 0;
  if (index >= count) throw Unspellable{"a constant for which it gives too few elements"};
  const double real = is_real ? literal.reals[index] : static_cast<double>(literal.ints[index]);
  const Element& type = module.elements[element];
  const uint16_t kind = type.kind;
  if (kind == HLOCHECK_ELEMENT_BOOL) return real != 0 ? "true" : "false";
  if (kind == HLOCHECK_ELEMENT_FLOAT) return FloatText(module.dialect, real, type);
  if (kind == HLOCHECK_ELEMENT_COMPLEX) {
    return Format("({}, 0.0)", FloatText(module.dialect, real, module.elements[type.component]));
  }
  if (is_real) throw Unspellable{Format("{} as a `{}`", real, ElementText(module, element))};
  return kind == HLOCHECK_ELEMENT_UNSIGNED
             ? std::to_string(static_cast<uint64_t>(literal.ints[index]))
             : std::to_string(literal.ints[index]);
}

std::string NestedElements(const Module& module, const NewAttribute& literal, ArrayShape shape) {
  const size_t given = literal.ints.size() + literal.reals.size();
  const size_t limit = std::max(given, kMostRepeatedElements);
  const size_t count = LeafCount(shape.dims, limit);
  // XLA wants `{}` once for each row of an empty array, or else its own sign of elision.
  if (shape.is_empty() && count > 8) return "{...}";
  if (count > limit || (given > 1 && given != count)) {
    throw Unspellable{Format("a constant of type `{}` from {} of its elements",
                             ArrayText(module, shape.element, shape.dims, 0), given)};
  }
  size_t next = 0;
  return NestedFrom(module, literal, shape, next);
}

}  // namespace hlocheck

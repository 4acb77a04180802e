#include "core/formats/mlir/type_maker.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/arithmetic.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

constexpr uint32_t kMostIntegerBits = (1U << 24U) - 1;

std::string Spelled(const Module& module, TypeId type) {
  return TypeText(module, type, kNone, kMostMembersSpelled);
}

std::string SpelledList(const Module& module, std::span<const TypeId> types) {
  std::string text;
  for (const TypeId type : types) text += (text.empty() ? "" : ", ") + Spelled(module, type);
  return text;
}

bool IsNumber(const Module& module, ElementId element) {
  if (element == kNone) return false;
  const std::string_view name = ElementText(module, element);
  return module.elements[element].kind == HLOCHECK_ELEMENT_FLOAT || name == "f80" ||
         name == "f128" || IntegerTypeNamed(name);
}

std::string SpellQuantized(const Module& module, const Quantization& parameters, bool has_range) {
  std::string text =
      Format("!quant.uniform<{}{}", parameters.is_signed ? 'i' : 'u', parameters.storage_bits);
  if (has_range) text += Format("<{}:{}>", *parameters.storage_min, *parameters.storage_max);
  text += Format(":{}", Spelled(module, parameters.expressed));
  text += parameters.dimension ? Format(":{}, {{", *parameters.dimension) : ", ";
  for (size_t i = 0; i < parameters.scales.size(); ++i) {
    std::string scale = Format("{}", parameters.scales[i]);
    if (scale.find('.') == std::string::npos) {
      scale.insert(std::min(scale.find('e'), scale.size()), ".0");
    }
    text += (i == 0 ? "" : ", ") + scale;
    if (parameters.zero_points[i] != 0) text += Format(":{}", parameters.zero_points[i]);
  }
  return text + (parameters.dimension ? "}>" : ">");
}

// The least and the greatest positive number of a float type.
std::pair<double, double> PositiveRange(const Element& type) {
  const int bias = (1 << (type.exponent_bits - 1)) - 1;
  return {std::ldexp(1.0, 1 - bias - type.mantissa_bits),
          std::ldexp(2.0 - std::ldexp(1.0, -type.mantissa_bits), bias)};
}

}  // namespace

std::optional<IntegerType> IntegerTypeNamed(std::string_view name) {
  IntegerType type{IntegerType::kSignless, 0};
  if (name.starts_with("si") || name.starts_with("ui")) {
    type.sign = name[0] == 's' ? IntegerType::kSigned : IntegerType::kUnsigned;
    name.remove_prefix(1);
  }
  if (!name.starts_with('i')) return {};
  const char* end = name.data() + name.size();
  const auto [last, error] = std::from_chars(name.data() + 1, end, type.bits);
  if (error != std::errc() || last != end || type.bits > kMostIntegerBits) return {};
  return type;
}

TypeMaker::Facts& TypeMaker::FactsOf(TypeId type) {
  if (type >= facts_.size()) facts_.resize(2 * size_t{type} + 1);
  return facts_[type];
}

TypeId TypeMaker::Reject(Span where, std::string message, ReaderRule rule) {
  builder_.Report(rule, where, std::move(message));
  return kUnknownType;
}

TypeId TypeMaker::Opaque(std::string_view spelling) {
  const auto [found, is_new] = opaque_.try_emplace(std::string(spelling), kNone);
  if (is_new) {
    const AttributeId text =
        builder_.AddString(builder_.AddText(found->first), AttributeKind::kOpaque);
    found.value() = builder_.InternType({.kind = HLOCHECK_TYPE_OPAQUE, .details = text});
  }
  return found->second;
}

TypeId TypeMaker::OfElement(ElementId element) {
  if (element >= of_elements_.size()) of_elements_.resize(2 * size_t{element} + 1, kNone);
  if (of_elements_[element] == kNone) {
    of_elements_[element] = Opaque(ElementText(builder_.module(), element));
    FactsOf(of_elements_[element]).element = element;
  }
  return of_elements_[element];
}

ElementId TypeMaker::AsElement(TypeId type) {
  if (FactsOf(type).element != kNone) return FactsOf(type).element;
  const Module& module = builder_.module();
  const uint32_t kind = module.types[type].kind;
  if (kind != HLOCHECK_TYPE_OPAQUE && kind != HLOCHECK_TYPE_TOKEN) return kNone;
  const std::string name = Spelled(module, type);
  if (name.starts_with('(') || name == "none") return kNone;
  const std::optional<IntegerType> integer = IntegerTypeNamed(name);
  const auto bits = static_cast<uint16_t>(integer ? std::min(integer->bits, 0xffffU) : 0);
  return FactsOf(type).element = builder_.InternElement(
             {HLOCHECK_ELEMENT_OPAQUE, bits, 0, 0, kNone, kNone, kNone}, builder_.AddText(name));
}

TypeId TypeMaker::Scalar(std::string_view name) {
  const ElementId known = FindElement(Dialect::kStablehlo, name);
  if (known != kNone) return OfElement(known);
  return IntegerTypeNamed(name) || name == "f80" || name == "f128" ? Opaque(name) : kNone;
}

TypeId TypeMaker::Complex(TypeId part, Span where) {
  if (part == kUnknownType) return kUnknownType;
  const ElementId component = AsElement(part);
  if (component == element::kF32) return OfElement(element::kC64);
  if (component == element::kF64) return OfElement(element::kC128);
  const Module& module = builder_.module();
  const std::string name = Spelled(module, part);
  if (!IsNumber(module, component)) {
    return Reject(where, Format("a complex type's parts are floats or integers, not `{}`", name));
  }
  const auto bits = static_cast<uint16_t>(2 * StoredBits(module.elements[component].bits, 0));
  return OfElement(
      builder_.InternElement({HLOCHECK_ELEMENT_OPAQUE, bits, 0, 0, component, kNone, kNone},
                             builder_.AddText(Format("complex<{}>", name))));
}

TypeId TypeMaker::Quantized(const Quantization& parameters, Span where) {
  if (parameters.expressed == kUnknownType) return kUnknownType;
  const Module& module = builder_.module();
  const uint32_t bits = parameters.storage_bits;
  if (bits == 0 || bits > 32) {
    return Reject(where, Format("a quantized type is stored in 1 to 32 bits, not {}", bits));
  }
  const int64_t least = parameters.is_signed ? -(int64_t{1} << (bits - 1)) : 0;
  const int64_t greatest = least + (int64_t{1} << bits) - 1;
  const int64_t min = parameters.storage_min.value_or(least);
  const int64_t max = parameters.storage_max.value_or(greatest);
  if (min < least || max > greatest || min >= max) {
    return Reject(where, Format("the storage range {}:{} must rise, and lie within {}:{}", min, max,
                                least, greatest));
  }
  const ElementId expressed = AsElement(parameters.expressed);
  if (expressed == kNone || module.elements[expressed].kind != HLOCHECK_ELEMENT_FLOAT) {
    return Reject(where, Format("a quantized type stands for a float type, not for `{}`",
                                Spelled(module, parameters.expressed)));
  }
  if (parameters.dimension.value_or(0) < 0) {
    return Reject(where, Format("the quantized dimension {} is negative", *parameters.dimension));
  }
  const auto [smallest, largest] = PositiveRange(module.elements[expressed]);
  std::vector<Entry> scales;
  for (const double scale : parameters.scales) {
    if (!(scale >= smallest && scale <= largest)) {
      return Reject(where, Format("the scale {} is no positive number that `{}` can hold", scale,
                                  ElementText(module, expressed)));
    }
    scales.push_back({kNone, builder_.AddFloat(scale), {}});
  }
  std::vector<Entry> details{
      {attributes_.Key("storage_min"), builder_.AddInt(min), {}},
      {attributes_.Key("storage_max"), builder_.AddInt(max), {}},
      {attributes_.Key("scales"), builder_.AddList(scales), {}},
      {attributes_.Key("zero_points"), builder_.AddIntList(parameters.zero_points), {}}};
  if (parameters.dimension) {
    details.push_back(
        {attributes_.Key("quantized_dimension"), builder_.AddInt(*parameters.dimension), {}});
  }
  const ElementId storage =
      AsElement(Scalar(Format("{}i{}", parameters.is_signed ? "" : "u", bits)));
  Quantization spelled = parameters;
  spelled.storage_min = min;
  spelled.storage_max = max;
  return OfElement(builder_.InternElement(
      {HLOCHECK_ELEMENT_QUANTIZED, static_cast<uint16_t>(bits), 0, 0, storage, expressed,
       builder_.AddDictionary(details)},
      builder_.AddText(SpellQuantized(module, spelled, min != least || max != greatest))));
}

TypeId TypeMaker::Shaped(TypeParts parts, TypeId element, Span where) {
  if (element == kUnknownType) return kUnknownType;
  const Module& module = builder_.module();
  parts.element = AsElement(element);
  if (parts.element == kNone) {
    return Reject(where, Format("`{}` is no element type", Spelled(module, element)));
  }
  const size_t rank = parts.dims.size();
  if (rank > kMaxRank) {
    return Reject(where,
                  Format("this type has {} dimensions, over the limit of {}", rank, kMaxRank),
                  ReaderRule::kRank);
  }
  for (size_t i = 0; i < rank; ++i) {
    if (parts.dims[i] < HLOCHECK_UNBOUNDED) return Reject(where, "a size cannot be negative");
    if (parts.dims[i] == HLOCHECK_UNBOUNDED) parts.dynamic_dims |= uint64_t{1} << i;
  }
  std::array<int64_t, kMaxRank> bounded;
  if (parts.details != kNone && attributes_.SubkindOf(parts.details) == Subkind::kBounds) {
    const std::span<const int64_t> bounds = module.Ints(module.attributes[parts.details].items);
    if (bounds.size() != rank) {
      return Reject(where, Format("this type has rank {}, so it needs as many bounds, not {}", rank,
                                  bounds.size()));
    }
    for (size_t i = 0; i < rank; ++i) {
      if (bounds[i] < HLOCHECK_UNBOUNDED) return Reject(where, "a bound cannot be negative");
      if (bounds[i] != HLOCHECK_UNBOUNDED && parts.dims[i] != HLOCHECK_UNBOUNDED) {
        return Reject(where, Format("dimension {} is static, so its bound must be `?`, not {}", i,
                                    bounds[i]));
      }
      bounded[i] = std::max(bounds[i], parts.dims[i]);
    }
    parts.dims = std::span(bounded).first(rank);
    parts.details = kNone;
  }
  const TypeId type = builder_.InternType(parts);
  if (type != kNone) return type;
  return Reject(where, "this type's size in bytes overflows 64 bits", ReaderRule::kArraySize);
}

TypeId TypeMaker::Tensor(std::span<const int64_t> dims, TypeId element, AttributeId encoding,
                         Span where) {
  return Shaped({.dims = dims, .details = encoding}, element, where);
}

TypeId TypeMaker::Buffer(std::span<const int64_t> dims, TypeId element, AttributeId layout,
                         Span where) {
  return Shaped({.kind = HLOCHECK_TYPE_BUFFER, .dims = dims, .details = layout}, element, where);
}

TypeId TypeMaker::Unranked(TypeId element, Span where) {
  return Shaped({.kind = HLOCHECK_TYPE_UNRANKED}, element, where);
}

TypeId TypeMaker::Group(uint32_t kind, std::span<const TypeId> members, Span where) {
  uint32_t depth = 0;
  for (const TypeId member : members) depth = std::max(depth, FactsOf(member).depth);
  if (depth >= kMaxTupleDepth) {
    return Reject(where, Format("tuples are nested more than {} deep", kMaxTupleDepth),
                  ReaderRule::kTupleDepth);
  }
  const TypeId type = builder_.InternType({.kind = kind, .members = members});
  if (type != kUnknownType) FactsOf(type).depth = depth + 1;
  return type;
}

TypeId TypeMaker::Tuple(std::span<const TypeId> members, Span where) {
  return Group(HLOCHECK_TYPE_TUPLE, members, where);
}

TypeId TypeMaker::Future(std::span<const TypeId> members, Span where) {
  const Module& module = builder_.module();
  for (const TypeId member : members) {
    if (member != kUnknownType && module.types[member].kind != HLOCHECK_TYPE_ARRAY) {
      return Reject(where, Format("a future holds tensors, not `{}`", Spelled(module, member)));
    }
  }
  return Group(HLOCHECK_TYPE_FUTURE, members, where);
}

TypeId TypeMaker::Token() { return builder_.InternType({.kind = HLOCHECK_TYPE_TOKEN}); }

TypeId TypeMaker::Function(std::span<const TypeId> inputs, std::span<const TypeId> results) {
  if (std::ranges::count(inputs, kUnknownType) + std::ranges::count(results, kUnknownType) != 0) {
    return kUnknownType;
  }
  const Module& module = builder_.module();
  std::string text =
      Format("({}) -> ({})", SpelledList(module, inputs), SpelledList(module, results));
  // Function types can hold each other, by alias, so their text would grow exponentially.
  constexpr size_t kLongestSpelling = 4096;
  if (text.size() > kLongestSpelling) {
    text = Format("(...{:x}) -> (...)", std::hash<std::string>()(text));
  }
  return Opaque(text);
}

}  // namespace hlocheck::stablehlo

// Makes MLIR's types, whatever they were read from, and checks that they are well formed.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/mlir/attribute_maker.h"

namespace hlocheck::stablehlo {

// Of a type's spelling, since aliases can nest tuples exponentially.
inline constexpr size_t kMostMembersSpelled = 1024;

// What an integer type's name says, as of `ui8` or `i3`.
struct IntegerType {
  enum Sign : uint8_t { kSignless, kSigned, kUnsigned };
  Sign sign;
  uint32_t bits;
};

std::optional<IntegerType> IntegerTypeNamed(std::string_view name);

struct Quantization {
  uint32_t storage_bits = 0;
  bool is_signed = true;
  TypeId expressed = kUnknownType;
  std::optional<int64_t> storage_min;  // Both default to the storage type's.
  std::optional<int64_t> storage_max;
  std::vector<double> scales;
  std::vector<int64_t> zero_points;
  std::optional<int64_t> dimension;  // If it is per-axis.
};

// Each function reports at `where` and gives kUnknownType if the type is not well formed. It gives
// that in silence if a part is unknown. As in MLIR, an element type such as `f32` is a type too.
class TypeMaker {
 public:
  TypeMaker(Builder& builder, AttributeMaker& attributes)
      : builder_(builder), attributes_(attributes) {}

  // `f32`, `index`, `ui8`, `i3`. Gives kNone, and reports nothing, for any other word.
  TypeId Scalar(std::string_view name);
  TypeId Complex(TypeId part, Span where);
  TypeId Quantized(const Quantization& parameters, Span where);
  // A size is HLOCHECK_UNBOUNDED for `?`. `encoding` is kNone, of Subkind::kBounds, or opaque text.
  TypeId Tensor(std::span<const int64_t> dims, TypeId element, AttributeId encoding, Span where);
  TypeId Buffer(std::span<const int64_t> dims, TypeId element, AttributeId layout, Span where);
  TypeId Unranked(TypeId element, Span where);
  TypeId Tuple(std::span<const TypeId> members, Span where);
  TypeId Future(std::span<const TypeId> members, Span where);
  TypeId Token();
  // Any other type, which goes by its spelling.
  TypeId Opaque(std::string_view spelling);
  TypeId Function(std::span<const TypeId> inputs, std::span<const TypeId> results);

  // The element type that `type` is, or kNone if no tensor can hold it.
  ElementId AsElement(TypeId type);

 private:
  struct Facts {
    ElementId element = kNone;
    uint32_t depth = 0;
  };

  Facts& FactsOf(TypeId type);
  TypeId OfElement(ElementId element);
  TypeId Shaped(TypeParts parts, TypeId element, Span where);
  TypeId Group(uint32_t kind, std::span<const TypeId> members, Span where);
  TypeId Reject(Span where, std::string message, ReaderRule rule = ReaderRule::kShape);

  Builder& builder_;
  AttributeMaker& attributes_;
  std::vector<Facts> facts_;
  std::vector<TypeId> of_elements_;  // By element type.
  tsl::robin_map<std::string, TypeId> opaque_;
};

}  // namespace hlocheck::stablehlo

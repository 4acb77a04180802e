// The pieces of a new constant or attribute that both formats write alike.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"
#include "core/ir/type_text.h"

namespace hlocheck {

struct ArrayShape {
  ElementId element;
  std::span<const int64_t> dims;

  bool is_empty() const;
};

// Throws Unspellable unless `type` is a static array.
ArrayShape ShapeOfLiteral(const Module& module, const NewType& type);

std::string NewTypeText(const Module& module, const NewType& type);

std::string CommaList(std::span<const std::string> items);

std::string QuotedText(std::string_view text, Dialect dialect);

// With a decimal point, which MLIR insists on, and as many digits as reading it back needs.
std::string RealText(double real);

// For `dialect`, in a float of `type`.
std::string FloatText(Dialect dialect, double real, const Element& type);

// Element `index` of a literal, or its only one.
std::string ElementOfLiteral(const Module& module, const NewAttribute& literal, ElementId element,
                             size_t index);

// Every element, inside the format's brackets for each dimension.
std::string NestedElements(const Module& module, const NewAttribute& literal, ArrayShape shape);

}  // namespace hlocheck

// The IR's records are the ABI's, so that plugins read them in place.
#pragma once

#include <hlocheck/plugin.h>

#include <cstdint>

namespace hlocheck {

using Id = hlocheck_id;
using OpId = Id;
using ValueId = Id;
using ComputationId = Id;
using TypeId = Id;
using LayoutId = Id;
using ElementId = Id;
using AttributeId = Id;
using KeyId = Id;

inline constexpr Id kNone = HLOCHECK_NONE;

using Range = hlocheck_range;
using Op = hlocheck_op;
using Value = hlocheck_value;
using Block = hlocheck_block;
using Computation = hlocheck_computation;
using Type = hlocheck_type;
using Layout = hlocheck_layout;
using Element = hlocheck_element;
using Place = hlocheck_place;

// Bytes of the input or, past its end, of text that a reader made up (see Module::Text).
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  constexpr uint32_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
  constexpr bool operator==(const Span&) const = default;
};

enum class Dialect : uint32_t {
  kHlo = HLOCHECK_FORMAT_HLO,
  kStablehlo = HLOCHECK_FORMAT_STABLEHLO,
};

}  // namespace hlocheck

// Spells types as the module's own format does.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"

namespace hlocheck {

std::string JoinInts(std::span<const int64_t> ints, std::string_view separator);

// In HLO's braces, or empty if it says nothing. The other details stand around the two numbers.
std::string LayoutText(std::span<const int64_t> minor_to_major, std::string early_details,
                       int64_t element_bits, int64_t memory_space,
                       std::string_view late_details = {});

std::string_view ElementText(const Module& module, ElementId element);

std::string ArrayText(const Module& module, ElementId element, std::span<const int64_t> dims,
                      uint64_t dynamic_dims);

// A tuple with more than `most_members` is cut short with `...`.
std::string TypeText(const Module& module, TypeId type, LayoutId layout = kNone,
                     size_t most_members = SIZE_MAX);

}  // namespace hlocheck

// Spells types as the module's own format does.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/module.h"

namespace hlocheck {

std::string_view ElementText(const Module& module, ElementId element);

std::string ArrayText(const Module& module, ElementId element, std::span<const int64_t> dims,
                      uint64_t dynamic_dims);

// A tuple with more than `most_members` is cut short with `...`.
std::string TypeText(const Module& module, TypeId type, LayoutId layout = kNone,
                     size_t most_members = SIZE_MAX);

}  // namespace hlocheck

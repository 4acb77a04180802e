// Finds the parts of an op in HLO text that the reader has accepted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

// `%` if its name has that, or else nothing.
std::string_view HloSigilOf(const Module& module, OpId op);

// Around its operands.
Span HloParenthesesOf(const Module& module, OpId op);

// Each `name=value` after those.
std::vector<Span> HloAttributeItems(const Module& module, OpId op);

// With its layout, in the file's own words where it has any.
std::string HloTypeOf(const Module& module, ValueId value);

}  // namespace hlocheck

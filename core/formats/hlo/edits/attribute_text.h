// Writes attributes as HLO text has them.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/ir/module.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/splices.h"

namespace hlocheck {

// The text's own attributes, each as `name=value` under its name, or as nothing if it is removed.
// Keys that the text joins, such as a slice's, are completed from the entries `old`.
std::map<std::string_view, ItemText> HloAttributeTexts(const Module& module, Id opcode,
                                                       const NewAttributes& attributes, Range old);

// The opcode, operand and attribute that take one element of `tuple`.
std::string HloElementText(std::string_view tuple, size_t index);

// What stands in the parentheses of a parameter or a constant, if `attributes` set that.
ItemText HloArgumentText(const Module& module, Id opcode, const NewAttributes& attributes,
                         const NewType& type);

}  // namespace hlocheck

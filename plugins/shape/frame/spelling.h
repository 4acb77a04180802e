// Puts names and attributes into messages as the user's format has them.
#pragma once

#include <string>

#include "shape.h"

namespace shape {

// An MLIR op's name without its dialect, and without the version that VHLO adds: "dot_general".
std::string_view BareName(Op op);
inline bool IsMhlo(Op op) { return op.spelling().starts_with("mhlo."); }

// `{0,1}` or `[0, 1]`, without the quotes.
std::string ListText(Module module, Ints list);

// What the op's format calls the attribute, such as "permutation" for "dimensions".
std::string_view AttributeName(Op op, const Key& key);

// Such as "`dimensions={1,0}`" or "`permutation = [1, 0]`".
std::string AttributeText(Op op, const Key& key, Ints list);
std::string AttributeText(Op op, const Key& key, std::string_view value);

// Such as "; see gather (C12)". Empty for an op that StableHLO's specification lacks.
std::string Citation(Op op, std::string_view constraint);

}  // namespace shape

// Names for messages, as the user's file writes them. They come without quotes.
#pragma once

#include <string>

#include "flow.h"
#include "graph.h"
#include "text.h"

namespace hlocheck::sdk {

// `x` in HLO and `%x` in StableHLO.
inline std::string NameOf(Value value) {
  if (Module(value.abi_module()).is_hlo()) return std::string(value.name());
  // An argument has no name in a region made from shorthand, or in a function with no body.
  return Format("%{}", value.name().empty() && !value.op() ? "arg" : value.name());
}

inline std::string NameOf(Node node) {
  return node.value() ? NameOf(node.value()) : std::string(node.name());
}

// `f` in HLO and `@f` in StableHLO. Empty for a region.
inline std::string NameOf(Computation computation) {
  const bool is_symbol = computation.module().is_stablehlo() && !computation.name().empty();
  return Format(is_symbol ? "@{}" : "{}", computation);
}

}  // namespace hlocheck::sdk

// The parts of a composite op.
#pragma once

#include <hlocheck/sdk.h>

#include <string_view>

namespace hlocheck::composite {

using namespace sdk;

// False if the op is no composite, or names none. A StableHLO composite may have regions too.
inline Computation DecompositionOf(Op op) {
  if (!op.is("composite"_op)) return {};
  for (const Computation callee : op.callees()) {
    if (!callee.is_region()) return callee;
  }
  return {};
}

inline std::string_view NameOf(Op op) { return op.string("composite_name"_key); }
inline int64_t VersionOf(Op op) { return op.integer("composite_version"_key); }

// The ending of a message that cites StableHLO's specification, which does not bind HLO.
inline std::string_view Cite(Op op, std::string_view ending) {
  return op.module().is_stablehlo() ? ending : "";
}

}  // namespace hlocheck::composite

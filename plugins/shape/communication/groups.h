// Reads an op's `replica_groups`, in each of its spellings, and never expands an iota or a mesh.
#pragma once

#include <string>

#include "../frame/shape.h"
#include "id_summary.h"

namespace shape {

struct Groups {
  IdSummary ids;
  int64_t first_size = 0;
  int64_t other_size = 0;   // Of the first group that differs from the first.
  bool is_padded = false;   // StableHLO fills a short group with -1, which `ids` leaves out.
  bool is_on_mesh = false;  // StableHLO's verifier then looks only for the mesh.
  std::string flaw;         // In how they are written.
  bool is_flaw_verified = true;
};

// Of two counts that nothing has checked. A negative one makes it 0.
inline int64_t CountProduct(int64_t a, int64_t b) {
  return a < 0 || b < 0 ? 0 : SaturatingProduct(a, b);
}

// It remembers them by attribute, since many ops can share a long one.
const Groups& GroupsOf(Op op, Context& context);

}  // namespace shape

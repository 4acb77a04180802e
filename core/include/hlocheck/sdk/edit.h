// Edits that a finding proposes: context.Report(...).Fix(Edit::Erase(op)).
#pragma once

#include "graph.h"

namespace hlocheck::sdk {

class Edit {
 public:
  static Edit Erase(Op op) { return Edit({HLOCHECK_EDIT_ERASE_OP, op.id()}); }
  static Edit Erase(Computation computation) {
    return Edit({HLOCHECK_EDIT_ERASE_COMPUTATION, computation.id()});
  }

  // Valid while this edit is.
  hlocheck_edit ToAbi() const { return edit_; }

 private:
  explicit Edit(hlocheck_edit edit) : edit_(edit) {}

  hlocheck_edit edit_;
};

}  // namespace hlocheck::sdk

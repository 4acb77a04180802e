#include "host/plugins/edit_import.h"

#include "host/plugins/abi_support.h"

namespace hlocheck {

std::vector<Edit> ImportEdits(Run& run, const hlocheck_array& edits) {
  std::vector<Edit> imported;
  for (const hlocheck_edit& edit : CopyArray<hlocheck_edit>(edits)) {
    const bool exists =
        edit.kind == HLOCHECK_EDIT_ERASE_COMPUTATION
            ? run.Accepts(edit.target, run.module.computations.size(), "computation")
            : run.Accepts(edit.target, run.module.ops.size(), "op");
    if (exists) imported.push_back({static_cast<EditKind>(edit.kind), edit.target});
  }
  return imported;
}

}  // namespace hlocheck

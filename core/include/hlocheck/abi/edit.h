// Edits that a finding proposes, by meaning and not by text. Their ids are those of the module as
// it was read, whatever other edits do. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_EDIT_H
#define HLOCHECK_ABI_EDIT_H

#include "base.h"

// Each kind names the fields of hlocheck_edit that it reads.
enum {
  HLOCHECK_EDIT_ERASE_OP = 1,           // target: an op
  HLOCHECK_EDIT_ERASE_COMPUTATION = 2,  // target: a computation
  HLOCHECK_EDIT_EMPTY_CONSTANT = 3,     // target: an op with a zero-element result
};

typedef struct hlocheck_edit {
  uint32_t kind;
  hlocheck_id target;
} hlocheck_edit;

#endif

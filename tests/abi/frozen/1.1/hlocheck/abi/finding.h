// What a plugin reports. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_FINDING_H
#define HLOCHECK_ABI_FINDING_H

#include "base.h"

// Each kind says what `id` and `index` are. A part that the source does not show, such as an
// attribute that is absent, falls back to the op or computation that would hold it. So does an
// attribute whose key find_key does not know.
enum {
  HLOCHECK_PLACE_MODULE = 0,
  HLOCHECK_PLACE_MODULE_ATTRIBUTE = 1,       // -, key
  HLOCHECK_PLACE_COMPUTATION = 2,            // computation
  HLOCHECK_PLACE_COMPUTATION_ATTRIBUTE = 3,  // computation, key
  HLOCHECK_PLACE_VALUE = 4,                  // value: its definition
  HLOCHECK_PLACE_OP = 5,                     // op: its name
  HLOCHECK_PLACE_OPCODE = 6,                 // op
  HLOCHECK_PLACE_OPERAND = 7,                // op, operand number
  HLOCHECK_PLACE_RESULT_TYPE = 8,            // op
  HLOCHECK_PLACE_ATTRIBUTE = 9,              // op, key
  // Since ABI 1.1. A node of `flow/1`: its op or value, with the lines of the calls that lead
  // there. Of a rule's findings at nodes that come from one line of the user's, only the first is
  // kept. Of those with edits, it is the first of each op.
  HLOCHECK_PLACE_NODE = 10,
};

// A part of the module. The host works out its line and column, if the input has any.
typedef struct hlocheck_place {
  uint32_t kind;
  hlocheck_id id;
  uint32_t index;
} hlocheck_place;

// Points at another party to a finding.
typedef struct hlocheck_note {
  hlocheck_place place;
  hlocheck_string message;
} hlocheck_note;

typedef struct hlocheck_finding {
  uint32_t size;
  uint32_t rule;  // An index into the plugin's own `rules`.
  hlocheck_place place;
  hlocheck_string message;  // One line, in lower case, with no full stop.
  hlocheck_string help;     // The remedy, or empty.
  hlocheck_array notes;     // hlocheck_note
  hlocheck_array edits;     // hlocheck_edit: `hlocheck fix` applies all of them or none.
  // 0, or how many like cases this finding sums up, with `place` as the first. The text report
  // gathers such findings in a table. Keep the number out of `message`, which baselines compare.
  uint64_t occurrences;
  // Since ABI 1.1. 0, or the size that is over a limit. A baseline that accepts the finding accepts
  // it at that size or a smaller one.
  uint64_t magnitude;
} hlocheck_finding;

#endif

// Edits that a finding proposes, by meaning and not by text. docs/fix.md says how they are applied.
// plugin.h has the rules common to the whole ABI.
//
// Ids and positions are those of the module as it was read, whatever other edits do. The host keeps
// up to date whatever the text only repeats, such as an operand's type or an HLO signature. An op
// can be made to read only a value of its own computation, or of one that it is a region of.
#ifndef HLOCHECK_ABI_EDIT_H
#define HLOCHECK_ABI_EDIT_H

#include "base.h"

// Each kind names the fields of hlocheck_edit that it reads.
enum {
  // target: an op, which goes with its regions. Nothing that stays may read its results.
  HLOCHECK_EDIT_ERASE_OP = 1,
  // target: a computation that is no region. Nothing that stays may call it.
  HLOCHECK_EDIT_ERASE_COMPUTATION = 2,
  // target: a value; value. The ops that read the target read `value`, except the op that defines
  // `value`. If the target is an HLO root, `value` becomes the root.
  HLOCHECK_EDIT_REPLACE_USES = 3,
  // target: an op with one result; opcode, operands, attributes; types: one, or none to keep the
  // target's. The new op keeps the target's name, readers, sharding and origin. Since ABI 1.1, a
  // StableHLO target may have several results, each with a type; in HLO, several types are a tuple.
  HLOCHECK_EDIT_REPLACE_OP = 4,
  // target: the op that it goes before; opcode, operands, attributes; types: one. The host names
  // it, and the finding's later edits read it as HLOCHECK_INSERTED. Since ABI 1.1, several types
  // give as many results; in HLO, those are the get-tuple-elements of the op's tuple.
  HLOCHECK_EDIT_INSERT_OP = 5,
  // target: an op; index; value.
  HLOCHECK_EDIT_SET_OPERAND = 6,
  // target: an op; index.
  HLOCHECK_EDIT_DROP_OPERAND = 7,
  // target: an op; index: a result or, in HLO, a member of the op's tuple.
  HLOCHECK_EDIT_DROP_RESULT = 8,
  // target: an op; index: a result; types: one.
  HLOCHECK_EDIT_SET_TYPE = 9,
  // target: an op; attributes. One whose kind is ABSENT is removed.
  HLOCHECK_EDIT_SET_ATTRIBUTES = 10,
  // Since ABI 1.1. It must be its finding's only edit. ops: some of one computation, which move to
  // a new one; opcode: `composite`, `call` or `fusion`, which takes their place; attributes;
  // operands: none, or those of the values that the ops read from outside that are to come first.
  // Its results are the values that are needed outside, in the order of `ops`.
  HLOCHECK_EDIT_OUTLINE = 11,
};

// Value number `n`, from 0, of those that a finding's INSERT_OPs define. Only its later edits may
// use it.
#define HLOCHECK_INSERTED(module, n) ((module)->values.count + (uint32_t)(n))

// One of the module's types or, if `type` is NONE, a static array.
typedef struct hlocheck_edit_type {
  hlocheck_id type;
  hlocheck_id layout;  // Of `type`; or NONE, for the default.
  hlocheck_id element;
  uint32_t rank;  // At most 64.
  const int64_t* dims;
  // Since ABI 1.1: the static array's layout, as in hlocheck_layout. StableHLO ignores it.
  const int64_t* minor_to_major;  // `rank` of them, or NULL for the default.
  hlocheck_string tiles;          // As under `T` in a layout's details, `(8,128)(2,1)`, or empty.
  int64_t memory_space;
  int64_t element_bits;
} hlocheck_edit_type;

// `kind` is HLOCHECK_ATTRIBUTE_ABSENT, BOOL, INT, FLOAT, STRING, INTS, LITERAL or, since ABI 1.1,
// DICTIONARY, and fills the same fields as in hlocheck_attribute. A LITERAL has the op's type and
// `count` elements, row-major, in whichever of `ints` and `reals` is not NULL; a single element
// stands for all of them.
typedef struct hlocheck_edit_attribute {
  hlocheck_string key;
  uint32_t kind;
  uint32_t count;
  int64_t integer;
  double real;
  hlocheck_string string;
  const int64_t* ints;
  const double* reals;
  // Since ABI 1.1. hlocheck_edit_attribute: a DICTIONARY's, of which none is ABSENT or a LITERAL.
  hlocheck_array items;
} hlocheck_edit_attribute;

typedef struct hlocheck_edit {
  uint32_t kind;
  hlocheck_id target;
  uint32_t index;
  hlocheck_id value;
  hlocheck_id opcode;
  hlocheck_array operands;    // hlocheck_id: values
  hlocheck_array types;       // hlocheck_edit_type
  hlocheck_array attributes;  // hlocheck_edit_attribute
  hlocheck_array ops;         // Since ABI 1.1. hlocheck_id
} hlocheck_edit;

#endif

// Attributes of ops, computations and modules. docs/ir.md lists the keys and their kinds.
// plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_ATTRIBUTE_H
#define HLOCHECK_ABI_ATTRIBUTE_H

#include "base.h"

// Each kind names the fields of hlocheck_attribute that it fills. The rest are zero, or NONE.
enum {
  HLOCHECK_ATTRIBUTE_ABSENT = 0,
  HLOCHECK_ATTRIBUTE_BOOL = 1,        // integer
  HLOCHECK_ATTRIBUTE_INT = 2,         // integer
  HLOCHECK_ATTRIBUTE_FLOAT = 3,       // real
  HLOCHECK_ATTRIBUTE_STRING = 4,      // string, unescaped; also an enumerator, as HLO spells it
  HLOCHECK_ATTRIBUTE_INTS = 5,        // ints, count
  HLOCHECK_ATTRIBUTE_LIST = 6,        // count; see attribute_item
  HLOCHECK_ATTRIBUTE_DICTIONARY = 7,  // count; see attribute_item and find_attribute
  HLOCHECK_ATTRIBUTE_TYPE = 8,        // type, layout
  HLOCHECK_ATTRIBUTE_LITERAL = 9,     // type; see read_literal
  HLOCHECK_ATTRIBUTE_SYMBOL = 10,     // string: the name of a function or a mesh
  HLOCHECK_ATTRIBUTE_OPAQUE = 11,     // string: as written
};

// The plugin sets `size`, and the host fills as much of the rest as fits.
typedef struct hlocheck_attribute {
  uint32_t size;
  uint32_t kind;
  int64_t integer;
  double real;
  hlocheck_string string;
  const int64_t* ints;
  uint32_t count;
  hlocheck_id type;
  hlocheck_id layout;
} hlocheck_attribute;

// The things that have a name or attributes.
enum {
  HLOCHECK_ENTITY_MODULE = 1,  // Its id is ignored.
  HLOCHECK_ENTITY_COMPUTATION = 2,
  HLOCHECK_ENTITY_OP = 3,
  HLOCHECK_ENTITY_VALUE = 4,      // Has only a name.
  HLOCHECK_ENTITY_ATTRIBUTE = 5,  // A list or a dictionary; has no name.
};

#endif

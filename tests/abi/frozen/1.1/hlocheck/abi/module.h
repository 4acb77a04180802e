// A module's records, which plugins read in place. One model serves HLO and StableHLO, and it can
// hold a wrong module. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_MODULE_H
#define HLOCHECK_ABI_MODULE_H

#include "base.h"

// Whose rules the module must follow, whether it was read from text or from a binary file.
enum { HLOCHECK_FORMAT_HLO = 1, HLOCHECK_FORMAT_STABLEHLO = 2 };

enum {
  HLOCHECK_ELEMENT_OPAQUE = 0,  // Any element type that neither format computes on.
  HLOCHECK_ELEMENT_BOOL = 1,
  HLOCHECK_ELEMENT_SIGNED = 2,  // With StableHLO's signless integers.
  HLOCHECK_ELEMENT_UNSIGNED = 3,
  HLOCHECK_ELEMENT_FLOAT = 4,
  HLOCHECK_ELEMENT_COMPLEX = 5,
  HLOCHECK_ELEMENT_QUANTIZED = 6,
};

// An element type. Equal types have equal ids.
typedef struct hlocheck_element {
  uint16_t kind;
  uint16_t bits;
  uint16_t exponent_bits;  // Of a float.
  uint16_t mantissa_bits;  // Of a float, without the implicit bit.
  hlocheck_id component;   // A complex type's part, a quantized type's storage, or NONE.
  hlocheck_id expressed;   // The float that a quantized type stands for, or NONE.
  hlocheck_id details;     // A dictionary attribute of a quantized type's parameters, or NONE.
} hlocheck_element;

enum {
  HLOCHECK_TYPE_UNKNOWN = 0,  // It could not be read, and that has been reported.
  HLOCHECK_TYPE_ARRAY = 1,
  HLOCHECK_TYPE_UNRANKED = 2,  // An array with only an element type.
  HLOCHECK_TYPE_TUPLE = 3,
  HLOCHECK_TYPE_TOKEN = 4,
  HLOCHECK_TYPE_BUFFER = 5,  // Mutable memory, with an array's element type and dimensions.
  HLOCHECK_TYPE_FUTURE = 6,  // The pending values of an asynchronous op, as `members`.
  HLOCHECK_TYPE_OPAQUE = 7,  // Anything else.
};

// The size of a dynamic dimension that has no bound.
#define HLOCHECK_UNBOUNDED INT64_C(-1)

// A type, without its layout. Equal types have equal ids.
typedef struct hlocheck_type {
  uint32_t kind;
  hlocheck_id element;     // Or NONE.
  hlocheck_range dims;     // In `ints`, at most 64: each a size, a bound or HLOCHECK_UNBOUNDED.
  uint64_t dynamic_dims;   // Bit N is set when dimension N is dynamic.
  int64_t element_count;   // By sizes and bounds; HLOCHECK_UNBOUNDED where they do not tell.
  hlocheck_range members;  // In `ids`: types.
  hlocheck_id details;     // An attribute: an encoding other than bounds, an opaque text, or NONE.
} hlocheck_type;

// How an HLO value lies in memory. Equal layouts have equal ids.
typedef struct hlocheck_layout {
  hlocheck_range minor_to_major;  // In `ints`.
  hlocheck_range members;         // In `ids`: a tuple's layouts, each of which may be NONE.
  int64_t memory_space;
  int64_t element_bits;  // 0 for the element type's own width.
  hlocheck_id details;   // A dictionary attribute of tiles and rarer parts, or NONE.
} hlocheck_layout;

typedef struct hlocheck_value {
  hlocheck_id type;
  hlocheck_id layout;       // Or NONE.
  hlocheck_id op;           // NONE for a block's argument, and for a name that nothing defines.
  hlocheck_id computation;  // Where it is defined.
} hlocheck_value;

enum {
  // The op, an operand's type or a callee's signature could not be read whole. The cause has been
  // reported, op checks never see the op, and its lists may be short.
  HLOCHECK_OP_MALFORMED = 1 << 0,
  // An operand or control predecessor belongs to a computation that the op cannot see into.
  HLOCHECK_OP_READS_FOREIGN = 1 << 1,
  // The reader made it while expanding shorthand, so it has no text of its own to edit.
  HLOCHECK_OP_IMPLICIT = 1 << 2,
};

// Unless it is malformed, an op has the operand count, the result count and the required
// attributes of its opcode, and each attribute is of its key's kind.
typedef struct hlocheck_op {
  uint16_t opcode;
  uint16_t flags;
  hlocheck_id computation;
  hlocheck_range operands;    // In `ids`: values.
  hlocheck_range results;     // In `values`. An HLO op has exactly one.
  hlocheck_range callees;     // In `ids`: its regions and the computations that it names.
  hlocheck_range attributes;  // For the host's use, except that `count` may be read.
  // An earlier op that is alike and has no precedent itself; NONE if the host has not found one.
  // Ops are alike if they have the same spelling, the same attributes but for a parameter's number
  // and a positive channel id, and the same types and layouts of operands, results and callees'
  // signatures. All else may differ: names, metadata, flags, computation, users, being the root,
  // having passed, where the operands come from, and what the callees do.
  hlocheck_id precedent;
} hlocheck_op;

typedef struct hlocheck_block {
  hlocheck_range ops;        // In `ids`, in source order, without the ops of nested regions.
  hlocheck_range arguments;  // In `values`.
} hlocheck_block;

enum {
  HLOCHECK_COMPUTATION_ENTRY = 1 << 0,
  // It can be called from outside the module: the entry, or a function that is not private.
  HLOCHECK_COMPUTATION_PUBLIC = 1 << 1,
  // The body of a StableHLO module: it holds the top-level ops that are not functions.
  HLOCHECK_COMPUTATION_TOP_LEVEL = 1 << 2,
  // Named by an attribute that is not a call, so needed even with no caller.
  HLOCHECK_COMPUTATION_REFERENCED = 1 << 3,
  // Some of its text could not be read, so a value in it may have more users than are listed.
  HLOCHECK_COMPUTATION_INCOMPLETE = 1 << 4,
  // Its parameters or results are not reliable. Its callers are marked malformed.
  HLOCHECK_COMPUTATION_BAD_SIGNATURE = 1 << 5,
  // The reader made it while expanding shorthand.
  HLOCHECK_COMPUTATION_IMPLICIT = 1 << 6,
};

// An HLO computation, a StableHLO function, or a region of an op.
typedef struct hlocheck_computation {
  uint32_t flags;
  hlocheck_id owner;          // The op whose region this is, or NONE.
  hlocheck_id parent;         // The computation whose text encloses this one, or NONE.
  hlocheck_id root;           // HLO's root, or the last block's terminator, or NONE.
  hlocheck_range blocks;      // In `blocks`. A declared function has none.
  hlocheck_range parameters;  // In `ids`: values, by parameter number.
  hlocheck_range results;     // In `ids`: the root's value, or the terminator's operands.
  hlocheck_range attributes;  // For the host's use, except that `count` may be read.
} hlocheck_computation;

// Every id inside these records is in range, or is NONE where its comment allows that.
typedef struct hlocheck_module {
  uint32_t size;
  uint32_t format;
  hlocheck_array ops;           // hlocheck_op
  hlocheck_array values;        // hlocheck_value
  hlocheck_array blocks;        // hlocheck_block
  hlocheck_array computations;  // hlocheck_computation
  hlocheck_array types;         // hlocheck_type
  hlocheck_array layouts;       // hlocheck_layout
  hlocheck_array elements;      // hlocheck_element
  const hlocheck_id* ids;
  const int64_t* ints;
  hlocheck_id entry;  // A computation, or NONE.
} hlocheck_module;

#endif

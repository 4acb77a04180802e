// The `flow/1` extension: where values come from, and what is known of them. Get its table from the
// host's find_extension. plugin.h has the rules common to the whole ABI. Since ABI 1.1.
//
// It shows the module as if each call were inlined, so a function's op has a node for each call
// site. A node is one array or token. Tuples, calls, fusions, composites, copies, barriers and
// sharding annotations have none: their readers read what went into them.
//
// Every answer is sound. Work is bounded, and past the bound the answer is "unknown". Each is
// worked out when it is first asked for, and then serves every plugin.
#ifndef HLOCHECK_ABI_FLOW_H
#define HLOCHECK_ABI_FLOW_H

#include "attribute.h"
#include "base.h"
#include "module.h"

#define HLOCHECK_FLOW_EXTENSION "flow/1"

enum {
  // The entry, a function that nothing calls, or one whose calls are too many to follow.
  HLOCHECK_INSTANCE_ROOT = 0,
  HLOCHECK_INSTANCE_CALL = 1,  // Also a fusion, a composite and an asynchronous op.
  HLOCHECK_INSTANCE_CONDITION = 2,
  HLOCHECK_INSTANCE_LOOP_BODY = 3,
  HLOCHECK_INSTANCE_BRANCH = 4,
  HLOCHECK_INSTANCE_MANUAL = 5,  // The body of an `sdy.manual_computation`.
};

// A computation, as one chain of calls reaches it. Reducers and comparators have none.
typedef struct hlocheck_instance {
  uint32_t size;
  uint32_t kind;
  hlocheck_id computation;
  hlocheck_id parent;  // An instance, or NONE for a root.
  hlocheck_id op;      // The op of `parent` that runs it, or NONE.
  uint32_t callee;     // Which of that op's callees it is.
} hlocheck_instance;

// Each kind says what the node's inputs are.
enum {
  HLOCHECK_NODE_UNKNOWN = 0,        // None. It comes from an op that has an error.
  HLOCHECK_NODE_OP = 1,             // The op's operands, a tuple's leaves in its place.
  HLOCHECK_NODE_PARAMETER = 2,      // None. It is of a root instance.
  HLOCHECK_NODE_RESULT = 3,         // The value that a root instance returns.
  HLOCHECK_NODE_CARRY = 4,          // The initial value, and the one for the next trip.
  HLOCHECK_NODE_LOOP_RESULT = 5,    // The carry, as the loop's body has it.
  HLOCHECK_NODE_BRANCH_RESULT = 6,  // The selector, and each branch's value.
  HLOCHECK_NODE_MANUAL_INPUT = 7,   // The global value, of which this is one device's part.
  HLOCHECK_NODE_MANUAL_OUTPUT = 8,  // One device's part of this global value.
};

// A value that a loop only passes on is no carry: it is the value from before the loop. Inputs form
// a cycle only through a carry's second.
typedef struct hlocheck_node {
  uint32_t size;
  hlocheck_id id;
  uint32_t kind;
  hlocheck_id instance;  // A carry's is the loop's condition or its body; each has its own.
  hlocheck_id op;        // What makes it: for a carry, the loop. May be NONE.
  hlocheck_id value;  // NONE for an op with no result, and for a loop, branch or call as a whole.
  hlocheck_id type;   // Of the leaf; NONE if `value` is.
  // Which of the op's results it is, a tuple's leaves counting one each. For a parameter or a
  // carry, which leaf of `value`; for a RESULT, which of the instance's results.
  uint32_t index;
  hlocheck_id opcode;  // The op's, if the kind is OP.
} hlocheck_node;

// An edge, seen from the node that is read.
typedef struct hlocheck_reader {
  hlocheck_id node;  // Of an op with several results, the first.
  // Which of that node's inputs. NONE if the op takes it from a callee, as a loop its condition.
  uint32_t input;
} hlocheck_reader;

enum {
  HLOCHECK_CONSTANT_NONE = 0,        // It is not known to be one.
  HLOCHECK_CONSTANT_SPLAT = 1,       // All its elements are one number.
  HLOCHECK_CONSTANT_ARRAY = 2,       // A literal of several numbers, which read_literal reads.
  HLOCHECK_CONSTANT_UNREADABLE = 3,  // A literal that is elided, complex or in a tuple.
};

typedef struct hlocheck_constant {
  uint32_t size;
  uint32_t kind;
  int64_t integer;  // Of a splat of integers or bools. A `u64` wraps.
  double real;      // Of any splat, rounded to its type.
} hlocheck_constant;

enum {
  // Some element has that value in some run of the reader, provided that the reader runs at all.
  HLOCHECK_INTERVAL_LOW_REACHED = 1 << 0,
  HLOCHECK_INTERVAL_HIGH_REACHED = 1 << 1,
  // The node's own op surely gives a number that its type cannot hold. `low` and `high` are then
  // still sound, and the last two fields have the numbers before they wrapped.
  HLOCHECK_INTERVAL_WRAPS = 1 << 2,
};

// What integers or bools can be. Ends beyond int64_t are cut to it. The plugin sets `size`, and the
// host fills as much of the rest as fits.
typedef struct hlocheck_interval {
  uint32_t size;
  uint32_t flags;
  int64_t low;
  int64_t high;
  int64_t unwrapped_low;
  int64_t unwrapped_high;
} hlocheck_interval;

// How a value compares between devices. Sized as hlocheck_interval is. Each list is packed, and has
// an item for each device, or none if the devices are more than 2^14. A device's number is its
// replica times the number of partitions, plus its partition. Outside the manual computations of a
// module that is yet to be partitioned, a value is whole, and so the same on all devices.
typedef struct hlocheck_variation {
  uint32_t size;
  // uint64_t: devices with equal labels surely hold equal values, on the same trip of each loop.
  hlocheck_array same;
  // uint64_t: devices with unequal labels compute the value, on some trip, from different parts of
  // the data or from their ids, with nothing in between that could make them agree. That is
  // evidence and no proof: the parts may happen to be equal.
  hlocheck_array apart;
  // int64_t: each device's value, of an integer or a bool that follows from its id. Else empty.
  hlocheck_array values;
} hlocheck_variation;

// A back end's configuration, or a part of it.
typedef struct hlocheck_backend_config {
  uint32_t size;
  uint32_t kind;  // HLOCHECK_ATTRIBUTE_: ABSENT, BOOL, INT, FLOAT, STRING, LIST or DICTIONARY.
  hlocheck_string key;  // In a dictionary.
  int64_t integer;      // Also of a string of digits, as JSON has a 64-bit number.
  double real;
  hlocheck_string string;
  hlocheck_array items;  // hlocheck_backend_config
} hlocheck_backend_config;

// Lists of ids have a stride of 4. Only `input` returns NULL.
typedef struct hlocheck_flow_extension {
  uint32_t size;

  const hlocheck_instance* (*instance)(const hlocheck_module* module, hlocheck_id instance);
  // The instances of a computation, one for each chain of calls.
  hlocheck_array (*instances)(const hlocheck_module* module, hlocheck_id computation);
  // The instance in which `op` of `instance` runs its callee number `callee`, or NONE.
  hlocheck_id (*enter)(const hlocheck_module* module, hlocheck_id instance, hlocheck_id op,
                       uint32_t callee);

  const hlocheck_node* (*node)(const hlocheck_module* module, hlocheck_id node);
  // A node for each op of an opcode that has no error, in each instance of its computation.
  hlocheck_array (*nodes_of_opcode)(const hlocheck_module* module, hlocheck_id opcode);
  // The same for one op in one instance: its first result, or else the op as a whole.
  hlocheck_id (*node_of_op)(const hlocheck_module* module, hlocheck_id instance, hlocheck_id op);
  // Where each leaf of a value that `instance` can see comes from.
  hlocheck_array (*sources)(const hlocheck_module* module, hlocheck_id instance, hlocheck_id value);
  hlocheck_array (*inputs)(const hlocheck_module* module, hlocheck_id node);
  // One of those, in one call. NULL past the last.
  const hlocheck_node* (*input)(const hlocheck_module* module, hlocheck_id node, uint32_t index);
  // hlocheck_reader: the nodes that have `node` among their inputs.
  hlocheck_array (*readers)(const hlocheck_module* module, hlocheck_id node);

  // Folds converts, broadcasts, selects and arithmetic.
  const hlocheck_constant* (*constant)(const hlocheck_module* module, hlocheck_id node);
  // int64_t: the elements, in row-major order, of integers or bools that follow from constants and
  // iotas alone. Empty if they do not, or are more than 2^18.
  hlocheck_array (*elements)(const hlocheck_module* module, hlocheck_id node);
  // `reader` is the instance of the op that reads the node. A branch there may miss a loop's ends.
  void (*interval)(const hlocheck_module* module, hlocheck_id node, hlocheck_id reader,
                   hlocheck_interval* out);
  // How often an instance runs each time that its parent does: a loop body's trip count, one more
  // for the condition, and else 1 (at most, for a branch). HLOCHECK_UNBOUNDED if it is not known.
  int64_t (*trips)(const hlocheck_module* module, hlocheck_id instance);
  // Nodes with one number are equal, on the same trip of each loop that both are in.
  uint64_t (*value_number)(const hlocheck_module* module, hlocheck_id node);

  // What a type takes in memory, with packed elements and the padding of tiles. `layout` may be
  // NONE. HLOCHECK_UNBOUNDED if a size is not known.
  int64_t (*bytes)(const hlocheck_module* module, hlocheck_id type, hlocheck_id layout);
  // From JSON, an MLIR dictionary or `mhlo.backend_config`. Any other text is a STRING.
  const hlocheck_backend_config* (*backend_config)(const hlocheck_module* module, hlocheck_id op);

  void (*variation)(const hlocheck_module* module, hlocheck_id node, hlocheck_variation* out);
  // uint64_t, packed: for each device, the lowest device of its group. A permute's groups are the
  // chains and rings of its pairs. A MANUAL_OUTPUT's are the devices that its sharding takes to
  // hold the same part. Empty if they are not known, and for a `-done` or any other node.
  hlocheck_array (*device_groups)(const hlocheck_module* module, hlocheck_id node);
} hlocheck_flow_extension;

#endif

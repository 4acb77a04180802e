// The `sharding/1` extension: how values are laid out over devices, in one form for HLO's
// `sharding=`, `mhlo.sharding` strings and Shardy's attributes. Get its table from the host's
// find_extension. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_SHARDING_H
#define HLOCHECK_ABI_SHARDING_H

#include "base.h"
#include "module.h"

#define HLOCHECK_SHARDING_EXTENSION "sharding/1"

enum {
  HLOCHECK_SHARDING_NONE = 0,        // Not written, or left to the compiler.
  HLOCHECK_SHARDING_UNREADABLE = 1,  // `problem` says why.
  HLOCHECK_SHARDING_REPLICATED = 2,  // Every device has all of it, however that is spelled.
  HLOCHECK_SHARDING_TILED = 3,
  HLOCHECK_SHARDING_MAXIMAL = 4,    // One device has all of it.
  HLOCHECK_SHARDING_MANUAL = 5,     // Every device has a value of its own, of the written type.
  HLOCHECK_SHARDING_UNREDUCED = 6,  // Every device has a partial result, of the written type.
  HLOCHECK_SHARDING_TUPLE = 7,
};

// A sharding, apart from any value. Its numbers are as written, so they can be wrong. Its arrays
// of numbers are packed: their stride is the size of a number.
typedef struct hlocheck_sharding {
  uint32_t size;
  uint32_t kind;
  // int64_t: the tiles along each dimension, then the size of each subgroup. Empty if the sharding
  // was written without tiles.
  hlocheck_array grid;
  // uint32_t: REPLICATED, MANUAL or UNREDUCED, for each of the grid's last sizes.
  hlocheck_array subgroups;
  // int64_t: the grid's devices in row-major order, or the one of a MAXIMAL sharding. Empty if an
  // iota gives them, or a Shardy mesh.
  hlocheck_array devices;
  // int64_t: the numbers from 0, laid out in `iota_dims`, transposed and read in order.
  hlocheck_array iota_dims;
  hlocheck_array iota_permutation;
  hlocheck_array elements;  // hlocheck_sharding: a TUPLE's, one for each leaf.
  hlocheck_string text;     // In HLO's syntax or Shardy's. Long lists are cut short.
  hlocheck_string problem;
  uint32_t is_open;  // The compiler may split it further.
} hlocheck_sharding;

// Whether a shard has a size in bytes, or why it has none.
enum {
  HLOCHECK_EXTENT_KNOWN = 0,    // A bounded dimension counts at its bound.
  HLOCHECK_EXTENT_DYNAMIC = 1,  // It has dimensions, but one is HLOCHECK_UNBOUNDED.
  HLOCHECK_EXTENT_UNRANKED = 2,
  HLOCHECK_EXTENT_NO_ARRAY = 3,  // A token, or an opaque type or element type.
  HLOCHECK_EXTENT_UNSUITED = 4,  // The sharding is unreadable, or does not suit the type.
};

// What one device holds of a leaf: of a value that is no tuple, or of such a part of a tuple.
// With no sharding, it holds the whole. Manual axes are already divided out of the global shape.
typedef struct hlocheck_shard {
  uint32_t extent;
  hlocheck_id type;                   // The leaf's, as written.
  hlocheck_array index;               // int64_t: where the leaf is in the tuple.
  const hlocheck_sharding* sharding;  // Never NULL.
  // int64_t; both are empty unless the extent is KNOWN or DYNAMIC. An uneven split rounds up.
  // In a module that XLA has partitioned, types are local, and the tiles multiply them out.
  hlocheck_array global_dims;
  hlocheck_array local_dims;
  // HLOCHECK_UNBOUNDED unless the extent is KNOWN. An element takes whole bytes, unless the value's
  // layout packs it. Padding for a layout's tiles is not counted.
  int64_t global_bytes;
  int64_t local_bytes;
} hlocheck_shard;

// Answers are remembered, so ops that share a sharding and a type share the work.
typedef struct hlocheck_sharding_extension {
  uint32_t size;
  // Reads a `sharding`, an `mhlo.sharding`, or one Shardy sharding. `computation` is where it
  // stands, which decides the meshes that it sees and the axes that are manual. Never NULL.
  const hlocheck_sharding* (*read)(const hlocheck_module* module, hlocheck_id attribute,
                                   hlocheck_id computation);
  // hlocheck_shard: one for each leaf, by the sharding written on the value itself. Nothing is
  // propagated. A tuple of more than 2^20 parts counts as one leaf that is no array.
  hlocheck_array (*value_shards)(const hlocheck_module* module, hlocheck_id value);
  // The same for a computation's result number `index`. One that declares no sharding has that of
  // the value returned.
  hlocheck_array (*result_shards)(const hlocheck_module* module, hlocheck_id computation,
                                  uint32_t index);
  // Since ABI 1.1. Whether XLA's partitioner has run, so that the module's types are each device's.
  uint32_t (*is_partitioned)(const hlocheck_module* module);
} hlocheck_sharding_extension;

#endif

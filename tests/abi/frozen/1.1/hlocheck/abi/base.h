// Versions, ids, strings and arrays. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_BASE_H
#define HLOCHECK_ABI_BASE_H

#include <stdint.h>

// A version as one number, which `#if` can compare too.
#define HLOCHECK_ABI(major, minor) (UINT32_C(0x10000) * (major) + (minor))

// The version that these headers describe.
#define HLOCHECK_ABI_CURRENT HLOCHECK_ABI(1, 1)

// An index into one of a module's tables, or into the host's vocabulary. Ids are never stable from
// one process to the next: look opcodes, keys and element types up by name.
typedef uint32_t hlocheck_id;

#define HLOCHECK_NONE UINT32_C(0xffffffff)

// Bytes, usually UTF-8, with no terminator. `data` may be NULL when `size` is 0.
typedef struct hlocheck_string {
  const char* data;
  uint64_t size;
} hlocheck_string;

#define HLOCHECK_STRING(literal) \
  { "" literal, sizeof(literal) - 1 }

// `count` items, `stride` bytes apart.
typedef struct hlocheck_array {
  const void* data;
  uint32_t count;
  uint32_t stride;
} hlocheck_array;

// Describes a C array as a hlocheck_array.
#define HLOCHECK_ARRAY(items) \
  { (items), sizeof(items) / sizeof((items)[0]), sizeof((items)[0]) }

// Points at item `index` of a hlocheck_array of `type`.
#define HLOCHECK_AT(type, array, index) \
  ((const type*)((const char*)(array).data + (uint64_t)(index) * (array).stride))

// `count` consecutive entries of a table or pool, from `first`.
typedef struct hlocheck_range {
  uint32_t first;
  uint32_t count;
} hlocheck_range;

#endif

// The functions that the host offers. plugin.h has the rules common to the whole ABI.
#ifndef HLOCHECK_ABI_HOST_H
#define HLOCHECK_ABI_HOST_H

#include "attribute.h"
#include "base.h"
#include "declaration.h"
#include "finding.h"
#include "module.h"

// What holds for every op of an opcode.
enum {
  HLOCHECK_TRAIT_EFFECT = 1 << 0,  // It has an effect whatever its attributes are.
  HLOCHECK_TRAIT_ELEMENTWISE = 1 << 1,
  HLOCHECK_TRAIT_COLLECTIVE = 1 << 2,
  HLOCHECK_TRAIT_TERMINATOR = 1 << 3,
  // Since ABI 1.1. Its result is made of its operands or its callees' results, in their own memory.
  HLOCHECK_TRAIT_PASSES_ON = 1 << 4,
  // Since ABI 1.1. Each element of its result is one of its first operand's.
  HLOCHECK_TRAIT_MOVES_ELEMENTS = 1 << 5,
};

typedef struct hlocheck_host {
  uint32_t size;
  uint32_t abi;

  // The vocabulary. These may be called at any time from any thread, and their answers hold until
  // the process ends. A name that the host does not know gives NONE, which is no failure.

  // By the name in either format: `dot` and `stablehlo.dot_general` are one opcode, which goes by
  // HLO's name. Every op that the host does not know has the opcode `opaque`.
  hlocheck_id (*find_opcode)(hlocheck_string name);
  hlocheck_id (*find_key)(hlocheck_string name);
  // By the name in either format: `s32` or `i32`. The id holds in every module.
  hlocheck_id (*find_element)(hlocheck_string name);
  // Empty, or 0, for an id that is no opcode.
  hlocheck_string (*opcode_name)(hlocheck_id opcode);
  uint32_t (*opcode_traits)(hlocheck_id opcode);
  // A further table of functions, such as `sharding/1`, or NULL.
  const void* (*find_extension)(hlocheck_string name);

  // Names and text, in the syntax of the user's file.

  // Without `%` or `@`; empty if it has none. An op goes by its first result's name.
  hlocheck_string (*name)(const hlocheck_module* module, uint32_t entity, hlocheck_id id);
  // An op's opcode as the file has it.
  hlocheck_string (*spelling)(const hlocheck_module* module, hlocheck_id op);
  // What the framework called a value, such as `params['w']` or `jit(f)/dot_general`, or empty.
  hlocheck_string (*label)(const hlocheck_module* module, hlocheck_id value);
  hlocheck_string (*element_text)(const hlocheck_module* module, hlocheck_id element);
  // `layout` may be NONE, to leave it out.
  hlocheck_string (*type_text)(const hlocheck_module* module, hlocheck_id type, hlocheck_id layout);
  // Spells an array type that need not occur in the module. `rank` is at most 64.
  hlocheck_string (*array_text)(const hlocheck_module* module, hlocheck_id element,
                                const int64_t* dims, uint32_t rank, uint64_t dynamic_dims);

  // Attributes. `entity` is one of HLOCHECK_ENTITY_*.

  // The attribute under `key` or, if `key` is NONE, under `name`. NONE if there is none.
  hlocheck_id (*find_attribute)(const hlocheck_module* module, uint32_t entity, hlocheck_id id,
                                hlocheck_id key, hlocheck_string name);
  // Item `index` of a list, a dictionary or anything else with attributes; NONE past the last.
  // `name`, unless it is NULL, receives the item's key.
  hlocheck_id (*attribute_item)(const hlocheck_module* module, uint32_t entity, hlocheck_id id,
                                uint32_t index, hlocheck_string* name);
  // `attribute` may be NONE, which reads as ABSENT.
  void (*read_attribute)(const hlocheck_module* module, hlocheck_id attribute,
                         hlocheck_attribute* out);
  // Decodes the first `count` elements of a literal, in row-major order, into whichever of `ints`
  // and `reals` is not NULL. A float is rounded to its type, and a `u64` wraps in `ints`. Returns 0
  // if the literal is shorter, elided, complex or a tuple.
  uint32_t (*read_literal)(const hlocheck_module* module, hlocheck_id attribute, int64_t* ints,
                           double* reals, uint64_t count);

  // The graph, backwards. Both give op ids in source order, with a stride of 4.

  // An op that reads `value` twice is listed twice. Being an HLO root is not a read.
  hlocheck_array (*users)(const hlocheck_module* module, hlocheck_id value);
  // The ops that have `computation` among their callees, once for each time they do.
  hlocheck_array (*callers)(const hlocheck_module* module, hlocheck_id computation);

  // The run.

  // Whether `op` was read whole, and has no error so far from this plugin or those it builds on.
  // A rule's declared severity decides that, not the profile's. Of a plugin that this one only runs
  // after, the rules that are off do not count.
  uint32_t (*passed)(const hlocheck_module* module, hlocheck_id op);
  // Whether findings of the plugin's rule number `rule` reach the report.
  uint32_t (*rule_enabled)(const hlocheck_module* module, uint32_t rule);
  // The value of the plugin's option number `option`; NULL if it is not set and has no default.
  const hlocheck_setting* (*option)(const hlocheck_module* module, uint32_t option);
  // A key of the profile's `[target]`, such as `layout-sensitive`; NULL if the host has no such
  // key.
  const hlocheck_setting* (*target)(const hlocheck_module* module, hlocheck_string key);
  void (*report)(const hlocheck_module* module, const hlocheck_finding* finding);
  // Says that the plugin cannot do its job, such as for a setting that makes no sense. No more of
  // its checks run on this module, and the run ends with exit status 2. `module` is NULL only
  // within hlocheck_plugin_entry and `words`.
  void (*fail)(const hlocheck_module* module, hlocheck_string reason);
  // With `holds` 1, an op check says that it need not be called for later ops that are like its
  // subject (see hlocheck_op's `precedent`). On a large model, those are most ops. The host may
  // call it for them all the same. With 0, any check takes back all that the plugin has vouched
  // for; ops that were skipped until then stay so.
  void (*vouch)(const hlocheck_module* module, uint32_t holds);
} hlocheck_host;

#endif

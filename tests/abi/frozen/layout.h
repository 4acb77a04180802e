// The offsets, sizes and constants of ABI 1.0 on 64-bit targets. Any later header must pass these.
#include <assert.h>
#include <hlocheck/plugin.h>
#include <stddef.h>

#define FIXED(type, size) static_assert(sizeof(type) == (size), #type " changed its size")
#define GROWS(type, size) static_assert(sizeof(type) >= (size), #type " shrank")
#define FIELD(type, field, offset, size)                                                \
  static_assert(offsetof(type, field) == (offset) && sizeof(((type*)0)->field) == (size), \
                #type "." #field " moved or changed its size")
#define VALUE(name, value) static_assert((name) == (value), #name " changed")

VALUE(HLOCHECK_ABI(1, 2), 0x10002);
VALUE(HLOCHECK_NONE, 0xffffffff);
VALUE(HLOCHECK_UNBOUNDED, -1);

GROWS(hlocheck_attribute, 64);
FIELD(hlocheck_attribute, size, 0, 4);
FIELD(hlocheck_attribute, kind, 4, 4);
FIELD(hlocheck_attribute, integer, 8, 8);
FIELD(hlocheck_attribute, real, 16, 8);
FIELD(hlocheck_attribute, string, 24, 16);
FIELD(hlocheck_attribute, ints, 40, 8);
FIELD(hlocheck_attribute, count, 48, 4);
FIELD(hlocheck_attribute, type, 52, 4);
FIELD(hlocheck_attribute, layout, 56, 4);

FIXED(hlocheck_string, 16);
FIELD(hlocheck_string, data, 0, 8);
FIELD(hlocheck_string, size, 8, 8);

FIXED(hlocheck_array, 16);
FIELD(hlocheck_array, data, 0, 8);
FIELD(hlocheck_array, count, 8, 4);
FIELD(hlocheck_array, stride, 12, 4);

FIXED(hlocheck_range, 8);
FIELD(hlocheck_range, first, 0, 4);
FIELD(hlocheck_range, count, 4, 4);

GROWS(hlocheck_rule, 104);
FIELD(hlocheck_rule, name, 0, 16);
FIELD(hlocheck_rule, severity, 16, 4);
FIELD(hlocheck_rule, summary, 24, 16);
FIELD(hlocheck_rule, explanation, 40, 16);
FIELD(hlocheck_rule, example, 56, 16);
FIELD(hlocheck_rule, aliases, 72, 16);
FIELD(hlocheck_rule, replaces, 88, 16);

GROWS(hlocheck_setting, 56);
FIELD(hlocheck_setting, key, 0, 16);
FIELD(hlocheck_setting, integer, 16, 8);
FIELD(hlocheck_setting, string, 24, 16);
FIELD(hlocheck_setting, items, 40, 16);

GROWS(hlocheck_option, 88);
FIELD(hlocheck_option, name, 0, 16);
FIELD(hlocheck_option, type, 16, 4);
FIELD(hlocheck_option, summary, 24, 16);
FIELD(hlocheck_option, default_integer, 40, 8);
FIELD(hlocheck_option, default_string, 48, 16);
FIELD(hlocheck_option, has_default, 64, 4);
FIELD(hlocheck_option, fields, 72, 16);

GROWS(hlocheck_check, 40);
FIELD(hlocheck_check, scope, 0, 4);
FIELD(hlocheck_check, rule, 4, 4);
FIELD(hlocheck_check, opcodes, 8, 16);
FIELD(hlocheck_check, run, 24, 8);
FIELD(hlocheck_check, data, 32, 8);

GROWS(hlocheck_plugin, 152);
FIELD(hlocheck_plugin, size, 0, 4);
FIELD(hlocheck_plugin, needs_abi, 4, 4);
FIELD(hlocheck_plugin, name, 8, 16);
FIELD(hlocheck_plugin, version, 24, 16);
FIELD(hlocheck_plugin, summary, 40, 16);
FIELD(hlocheck_plugin, builds_on, 56, 16);
FIELD(hlocheck_plugin, runs_after, 72, 16);
FIELD(hlocheck_plugin, rules, 88, 16);
FIELD(hlocheck_plugin, options, 104, 16);
FIELD(hlocheck_plugin, checks, 120, 16);
FIELD(hlocheck_plugin, begin, 136, 8);
FIELD(hlocheck_plugin, end, 144, 8);

GROWS(hlocheck_edit_type, 24);
FIELD(hlocheck_edit_type, type, 0, 4);
FIELD(hlocheck_edit_type, layout, 4, 4);
FIELD(hlocheck_edit_type, element, 8, 4);
FIELD(hlocheck_edit_type, rank, 12, 4);
FIELD(hlocheck_edit_type, dims, 16, 8);

GROWS(hlocheck_edit_attribute, 72);
FIELD(hlocheck_edit_attribute, key, 0, 16);
FIELD(hlocheck_edit_attribute, kind, 16, 4);
FIELD(hlocheck_edit_attribute, count, 20, 4);
FIELD(hlocheck_edit_attribute, integer, 24, 8);
FIELD(hlocheck_edit_attribute, real, 32, 8);
FIELD(hlocheck_edit_attribute, string, 40, 16);
FIELD(hlocheck_edit_attribute, ints, 56, 8);
FIELD(hlocheck_edit_attribute, reals, 64, 8);

GROWS(hlocheck_edit, 72);
FIELD(hlocheck_edit, kind, 0, 4);
FIELD(hlocheck_edit, target, 4, 4);
FIELD(hlocheck_edit, index, 8, 4);
FIELD(hlocheck_edit, value, 12, 4);
FIELD(hlocheck_edit, opcode, 16, 4);
FIELD(hlocheck_edit, operands, 24, 16);
FIELD(hlocheck_edit, types, 40, 16);
FIELD(hlocheck_edit, attributes, 56, 16);

FIXED(hlocheck_place, 12);
FIELD(hlocheck_place, kind, 0, 4);
FIELD(hlocheck_place, id, 4, 4);
FIELD(hlocheck_place, index, 8, 4);

GROWS(hlocheck_note, 32);
FIELD(hlocheck_note, place, 0, 12);
FIELD(hlocheck_note, message, 16, 16);

GROWS(hlocheck_finding, 96);
FIELD(hlocheck_finding, size, 0, 4);
FIELD(hlocheck_finding, rule, 4, 4);
FIELD(hlocheck_finding, place, 8, 12);
FIELD(hlocheck_finding, message, 24, 16);
FIELD(hlocheck_finding, help, 40, 16);
FIELD(hlocheck_finding, notes, 56, 16);
FIELD(hlocheck_finding, edits, 72, 16);
FIELD(hlocheck_finding, occurrences, 88, 8);

GROWS(hlocheck_host, 208);
FIELD(hlocheck_host, size, 0, 4);
FIELD(hlocheck_host, abi, 4, 4);
FIELD(hlocheck_host, find_opcode, 8, 8);
FIELD(hlocheck_host, find_key, 16, 8);
FIELD(hlocheck_host, find_element, 24, 8);
FIELD(hlocheck_host, opcode_name, 32, 8);
FIELD(hlocheck_host, opcode_traits, 40, 8);
FIELD(hlocheck_host, find_extension, 48, 8);
FIELD(hlocheck_host, name, 56, 8);
FIELD(hlocheck_host, spelling, 64, 8);
FIELD(hlocheck_host, label, 72, 8);
FIELD(hlocheck_host, element_text, 80, 8);
FIELD(hlocheck_host, type_text, 88, 8);
FIELD(hlocheck_host, array_text, 96, 8);
FIELD(hlocheck_host, find_attribute, 104, 8);
FIELD(hlocheck_host, attribute_item, 112, 8);
FIELD(hlocheck_host, read_attribute, 120, 8);
FIELD(hlocheck_host, read_literal, 128, 8);
FIELD(hlocheck_host, users, 136, 8);
FIELD(hlocheck_host, callers, 144, 8);
FIELD(hlocheck_host, passed, 152, 8);
FIELD(hlocheck_host, rule_enabled, 160, 8);
FIELD(hlocheck_host, option, 168, 8);
FIELD(hlocheck_host, target, 176, 8);
FIELD(hlocheck_host, report, 184, 8);
FIELD(hlocheck_host, fail, 192, 8);
FIELD(hlocheck_host, vouch, 200, 8);

GROWS(hlocheck_element, 20);
FIELD(hlocheck_element, kind, 0, 2);
FIELD(hlocheck_element, bits, 2, 2);
FIELD(hlocheck_element, exponent_bits, 4, 2);
FIELD(hlocheck_element, mantissa_bits, 6, 2);
FIELD(hlocheck_element, component, 8, 4);
FIELD(hlocheck_element, expressed, 12, 4);
FIELD(hlocheck_element, details, 16, 4);

GROWS(hlocheck_type, 48);
FIELD(hlocheck_type, kind, 0, 4);
FIELD(hlocheck_type, element, 4, 4);
FIELD(hlocheck_type, dims, 8, 8);
FIELD(hlocheck_type, dynamic_dims, 16, 8);
FIELD(hlocheck_type, element_count, 24, 8);
FIELD(hlocheck_type, members, 32, 8);
FIELD(hlocheck_type, details, 40, 4);

GROWS(hlocheck_layout, 40);
FIELD(hlocheck_layout, minor_to_major, 0, 8);
FIELD(hlocheck_layout, members, 8, 8);
FIELD(hlocheck_layout, memory_space, 16, 8);
FIELD(hlocheck_layout, element_bits, 24, 8);
FIELD(hlocheck_layout, details, 32, 4);

GROWS(hlocheck_value, 16);
FIELD(hlocheck_value, type, 0, 4);
FIELD(hlocheck_value, layout, 4, 4);
FIELD(hlocheck_value, op, 8, 4);
FIELD(hlocheck_value, computation, 12, 4);

GROWS(hlocheck_op, 44);
FIELD(hlocheck_op, opcode, 0, 2);
FIELD(hlocheck_op, flags, 2, 2);
FIELD(hlocheck_op, computation, 4, 4);
FIELD(hlocheck_op, operands, 8, 8);
FIELD(hlocheck_op, results, 16, 8);
FIELD(hlocheck_op, callees, 24, 8);
FIELD(hlocheck_op, attributes, 32, 8);
FIELD(hlocheck_op, precedent, 40, 4);

GROWS(hlocheck_block, 16);
FIELD(hlocheck_block, ops, 0, 8);
FIELD(hlocheck_block, arguments, 8, 8);

GROWS(hlocheck_computation, 48);
FIELD(hlocheck_computation, flags, 0, 4);
FIELD(hlocheck_computation, owner, 4, 4);
FIELD(hlocheck_computation, parent, 8, 4);
FIELD(hlocheck_computation, root, 12, 4);
FIELD(hlocheck_computation, blocks, 16, 8);
FIELD(hlocheck_computation, parameters, 24, 8);
FIELD(hlocheck_computation, results, 32, 8);
FIELD(hlocheck_computation, attributes, 40, 8);

GROWS(hlocheck_module, 144);
FIELD(hlocheck_module, size, 0, 4);
FIELD(hlocheck_module, format, 4, 4);
FIELD(hlocheck_module, ops, 8, 16);
FIELD(hlocheck_module, values, 24, 16);
FIELD(hlocheck_module, blocks, 40, 16);
FIELD(hlocheck_module, computations, 56, 16);
FIELD(hlocheck_module, types, 72, 16);
FIELD(hlocheck_module, layouts, 88, 16);
FIELD(hlocheck_module, elements, 104, 16);
FIELD(hlocheck_module, ids, 120, 8);
FIELD(hlocheck_module, ints, 128, 8);
FIELD(hlocheck_module, entry, 136, 4);

GROWS(hlocheck_sharding, 144);
FIELD(hlocheck_sharding, size, 0, 4);
FIELD(hlocheck_sharding, kind, 4, 4);
FIELD(hlocheck_sharding, grid, 8, 16);
FIELD(hlocheck_sharding, subgroups, 24, 16);
FIELD(hlocheck_sharding, devices, 40, 16);
FIELD(hlocheck_sharding, iota_dims, 56, 16);
FIELD(hlocheck_sharding, iota_permutation, 72, 16);
FIELD(hlocheck_sharding, elements, 88, 16);
FIELD(hlocheck_sharding, text, 104, 16);
FIELD(hlocheck_sharding, problem, 120, 16);
FIELD(hlocheck_sharding, is_open, 136, 4);

GROWS(hlocheck_shard, 80);
FIELD(hlocheck_shard, extent, 0, 4);
FIELD(hlocheck_shard, type, 4, 4);
FIELD(hlocheck_shard, index, 8, 16);
FIELD(hlocheck_shard, sharding, 24, 8);
FIELD(hlocheck_shard, global_dims, 32, 16);
FIELD(hlocheck_shard, local_dims, 48, 16);
FIELD(hlocheck_shard, global_bytes, 64, 8);
FIELD(hlocheck_shard, local_bytes, 72, 8);

GROWS(hlocheck_sharding_extension, 32);
FIELD(hlocheck_sharding_extension, size, 0, 4);
FIELD(hlocheck_sharding_extension, read, 8, 8);
FIELD(hlocheck_sharding_extension, value_shards, 16, 8);
FIELD(hlocheck_sharding_extension, result_shards, 24, 8);

VALUE(HLOCHECK_ATTRIBUTE_ABSENT, 0);
VALUE(HLOCHECK_ATTRIBUTE_BOOL, 1);
VALUE(HLOCHECK_ATTRIBUTE_INT, 2);
VALUE(HLOCHECK_ATTRIBUTE_FLOAT, 3);
VALUE(HLOCHECK_ATTRIBUTE_STRING, 4);
VALUE(HLOCHECK_ATTRIBUTE_INTS, 5);
VALUE(HLOCHECK_ATTRIBUTE_LIST, 6);
VALUE(HLOCHECK_ATTRIBUTE_DICTIONARY, 7);
VALUE(HLOCHECK_ATTRIBUTE_TYPE, 8);
VALUE(HLOCHECK_ATTRIBUTE_LITERAL, 9);
VALUE(HLOCHECK_ATTRIBUTE_SYMBOL, 10);
VALUE(HLOCHECK_ATTRIBUTE_OPAQUE, 11);

VALUE(HLOCHECK_ENTITY_MODULE, 1);
VALUE(HLOCHECK_ENTITY_COMPUTATION, 2);
VALUE(HLOCHECK_ENTITY_OP, 3);
VALUE(HLOCHECK_ENTITY_VALUE, 4);
VALUE(HLOCHECK_ENTITY_ATTRIBUTE, 5);

VALUE(HLOCHECK_SEVERITY_OFF, 0);
VALUE(HLOCHECK_SEVERITY_NOTE, 1);
VALUE(HLOCHECK_SEVERITY_WARNING, 2);
VALUE(HLOCHECK_SEVERITY_ERROR, 3);

VALUE(HLOCHECK_OPTION_BOOL, 1);
VALUE(HLOCHECK_OPTION_INT, 2);
VALUE(HLOCHECK_OPTION_SIZE, 3);
VALUE(HLOCHECK_OPTION_STRING, 4);
VALUE(HLOCHECK_OPTION_INTS, 5);
VALUE(HLOCHECK_OPTION_STRINGS, 6);
VALUE(HLOCHECK_OPTION_TABLES, 7);

VALUE(HLOCHECK_SCOPE_OP, 1);
VALUE(HLOCHECK_SCOPE_COMPUTATION, 2);
VALUE(HLOCHECK_SCOPE_MODULE, 3);

VALUE(HLOCHECK_EDIT_ERASE_OP, 1);
VALUE(HLOCHECK_EDIT_ERASE_COMPUTATION, 2);
VALUE(HLOCHECK_EDIT_REPLACE_USES, 3);
VALUE(HLOCHECK_EDIT_REPLACE_OP, 4);
VALUE(HLOCHECK_EDIT_INSERT_OP, 5);
VALUE(HLOCHECK_EDIT_SET_OPERAND, 6);
VALUE(HLOCHECK_EDIT_DROP_OPERAND, 7);
VALUE(HLOCHECK_EDIT_DROP_RESULT, 8);
VALUE(HLOCHECK_EDIT_SET_TYPE, 9);
VALUE(HLOCHECK_EDIT_SET_ATTRIBUTES, 10);

VALUE(HLOCHECK_PLACE_MODULE, 0);
VALUE(HLOCHECK_PLACE_MODULE_ATTRIBUTE, 1);
VALUE(HLOCHECK_PLACE_COMPUTATION, 2);
VALUE(HLOCHECK_PLACE_COMPUTATION_ATTRIBUTE, 3);
VALUE(HLOCHECK_PLACE_VALUE, 4);
VALUE(HLOCHECK_PLACE_OP, 5);
VALUE(HLOCHECK_PLACE_OPCODE, 6);
VALUE(HLOCHECK_PLACE_OPERAND, 7);
VALUE(HLOCHECK_PLACE_RESULT_TYPE, 8);
VALUE(HLOCHECK_PLACE_ATTRIBUTE, 9);

VALUE(HLOCHECK_TRAIT_EFFECT, 1);
VALUE(HLOCHECK_TRAIT_ELEMENTWISE, 2);
VALUE(HLOCHECK_TRAIT_COLLECTIVE, 4);
VALUE(HLOCHECK_TRAIT_TERMINATOR, 8);

VALUE(HLOCHECK_FORMAT_HLO, 1);
VALUE(HLOCHECK_FORMAT_STABLEHLO, 2);

VALUE(HLOCHECK_ELEMENT_OPAQUE, 0);
VALUE(HLOCHECK_ELEMENT_BOOL, 1);
VALUE(HLOCHECK_ELEMENT_SIGNED, 2);
VALUE(HLOCHECK_ELEMENT_UNSIGNED, 3);
VALUE(HLOCHECK_ELEMENT_FLOAT, 4);
VALUE(HLOCHECK_ELEMENT_COMPLEX, 5);
VALUE(HLOCHECK_ELEMENT_QUANTIZED, 6);

VALUE(HLOCHECK_TYPE_UNKNOWN, 0);
VALUE(HLOCHECK_TYPE_ARRAY, 1);
VALUE(HLOCHECK_TYPE_UNRANKED, 2);
VALUE(HLOCHECK_TYPE_TUPLE, 3);
VALUE(HLOCHECK_TYPE_TOKEN, 4);
VALUE(HLOCHECK_TYPE_BUFFER, 5);
VALUE(HLOCHECK_TYPE_FUTURE, 6);
VALUE(HLOCHECK_TYPE_OPAQUE, 7);

VALUE(HLOCHECK_OP_MALFORMED, 1);
VALUE(HLOCHECK_OP_READS_FOREIGN, 2);
VALUE(HLOCHECK_OP_IMPLICIT, 4);

VALUE(HLOCHECK_COMPUTATION_ENTRY, 1);
VALUE(HLOCHECK_COMPUTATION_PUBLIC, 2);
VALUE(HLOCHECK_COMPUTATION_TOP_LEVEL, 4);
VALUE(HLOCHECK_COMPUTATION_REFERENCED, 8);
VALUE(HLOCHECK_COMPUTATION_INCOMPLETE, 16);
VALUE(HLOCHECK_COMPUTATION_BAD_SIGNATURE, 32);
VALUE(HLOCHECK_COMPUTATION_IMPLICIT, 64);

VALUE(HLOCHECK_SHARDING_NONE, 0);
VALUE(HLOCHECK_SHARDING_UNREADABLE, 1);
VALUE(HLOCHECK_SHARDING_REPLICATED, 2);
VALUE(HLOCHECK_SHARDING_TILED, 3);
VALUE(HLOCHECK_SHARDING_MAXIMAL, 4);
VALUE(HLOCHECK_SHARDING_MANUAL, 5);
VALUE(HLOCHECK_SHARDING_UNREDUCED, 6);
VALUE(HLOCHECK_SHARDING_TUPLE, 7);

VALUE(HLOCHECK_EXTENT_KNOWN, 0);
VALUE(HLOCHECK_EXTENT_DYNAMIC, 1);
VALUE(HLOCHECK_EXTENT_UNRANKED, 2);
VALUE(HLOCHECK_EXTENT_NO_ARRAY, 3);
VALUE(HLOCHECK_EXTENT_UNSUITED, 4);

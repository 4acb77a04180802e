// A plugin of ABI 1.0 that calls each of that release's functions and reports the answers. Like
// the headers beside it, it never changes: every later host must give the findings in tour.hlo.
#include <hlocheck/plugin.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TEXT(literal) ((hlocheck_string)HLOCHECK_STRING(literal))
#define SHOWN(text) (int)(text).size, (text).data

static const hlocheck_host* host;
static int marker;

static void say(const hlocheck_module* module, uint32_t kind, hlocheck_id id, const char* format,
                ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const hlocheck_finding finding = {
      .size = sizeof finding, .place = {kind, id, 0}, .message = {message, strlen(message)}};
  host->report(module, &finding);
}

static hlocheck_attribute read(const hlocheck_module* module, hlocheck_id attribute) {
  hlocheck_attribute value = {.size = sizeof value};
  host->read_attribute(module, attribute, &value);
  return value;
}

static void on_constant(const hlocheck_module* module, hlocheck_id op, const void* data,
                        void* state) {
  hlocheck_string key;
  const hlocheck_id literal = host->attribute_item(module, HLOCHECK_ENTITY_OP, op, 0, &key);
  double reals[2] = {0};
  host->read_literal(module, literal, NULL, reals, 2);
  const hlocheck_id value = HLOCHECK_AT(hlocheck_op, module->ops, op)->results.first;
  say(module, HLOCHECK_PLACE_OP, op, "%.*s %g %g, %u users, data %d, state %d", SHOWN(key),
      reals[0], reals[1], host->users(module, value).count, data == &marker, state == &marker);
}

static void on_broadcast(const hlocheck_module* module, hlocheck_id id, const void* data,
                         void* state) {
  (void)data;
  (void)state;
  const hlocheck_op* op = HLOCHECK_AT(hlocheck_op, module->ops, id);
  const hlocheck_value* value = HLOCHECK_AT(hlocheck_value, module->values, op->results.first);
  const hlocheck_type* type = HLOCHECK_AT(hlocheck_type, module->types, value->type);
  const hlocheck_layout* layout = HLOCHECK_AT(hlocheck_layout, module->layouts, value->layout);
  const hlocheck_attribute dims =
      read(module, host->find_attribute(module, HLOCHECK_ENTITY_OP, id,
                                        host->find_key(TEXT("dimensions")), TEXT("")));
  say(module, HLOCHECK_PLACE_OPCODE, id, "%.*s of %.*s along %d, labelled %.*s",
      SHOWN(host->spelling(module, id)),
      SHOWN(host->name(module, HLOCHECK_ENTITY_VALUE, module->ids[op->operands.first])),
      (int)dims.ints[0], SHOWN(host->label(module, op->results.first)));
  say(module, HLOCHECK_PLACE_RESULT_TYPE, id, "%.*s: %d of %.*s in %d bits, minor %d, like %.*s",
      SHOWN(host->type_text(module, value->type, value->layout)), (int)type->element_count,
      SHOWN(host->element_text(module, type->element)),
      HLOCHECK_AT(hlocheck_element, module->elements, type->element)->bits,
      (int)module->ints[layout->minor_to_major.first],
      SHOWN(host->array_text(module, host->find_element(TEXT("i8")),
                             &module->ints[type->dims.first], type->dims.count, 1)));
}

static void on_computation(const hlocheck_module* module, hlocheck_id id, const void* data,
                           void* state) {
  (void)data;
  (void)state;
  const hlocheck_computation* body = HLOCHECK_AT(hlocheck_computation, module->computations, id);
  say(module, HLOCHECK_PLACE_COMPUTATION, id, "%u ops, %u callers, entry %d, root passed %u",
      HLOCHECK_AT(hlocheck_block, module->blocks, body->blocks.first)->ops.count,
      host->callers(module, id).count, module->entry == id, host->passed(module, body->root));
}

static void on_add(const hlocheck_module* module, hlocheck_id id, const void* data, void* state) {
  (void)data;
  (void)state;
  const hlocheck_sharding_extension* extension = host->find_extension(TEXT("sharding/1"));
  const hlocheck_op* op = HLOCHECK_AT(hlocheck_op, module->ops, id);
  const hlocheck_sharding* sharding = extension->read(
      module, host->find_attribute(module, HLOCHECK_ENTITY_OP, id, HLOCHECK_NONE, TEXT("sharding")),
      op->computation);
  const hlocheck_array own = extension->value_shards(module, op->results.first);
  const hlocheck_array result = extension->result_shards(module, op->computation, 0);
  host->vouch(module, op->precedent == HLOCHECK_NONE);
  say(module, HLOCHECK_PLACE_OP, id, "%d tiles of %d bytes, of a result of %d",
      (int)*HLOCHECK_AT(int64_t, sharding->grid, 0),
      (int)HLOCHECK_AT(hlocheck_shard, own, 0)->local_bytes,
      (int)HLOCHECK_AT(hlocheck_shard, result, 0)->global_bytes);
}

static void on_module(const hlocheck_module* module, hlocheck_id id, const void* data,
                      void* state) {
  (void)data;
  (void)state;
  const hlocheck_id add = host->find_opcode(TEXT("add"));
  if (host->find_extension(TEXT("no-such/1")) != NULL) host->fail(module, TEXT("it has no-such/1"));
  say(module, HLOCHECK_PLACE_MODULE, id, "%.*s elementwise %d, option %d, target %d, enabled %u",
      SHOWN(host->opcode_name(add)), (host->opcode_traits(add) & HLOCHECK_TRAIT_ELEMENTWISE) != 0,
      (int)host->option(module, 0)->integer,
      (int)host->target(module, TEXT("mixed-precision"))->integer, host->rule_enabled(module, 0));
}

static void* begin(const hlocheck_module* module) {
  (void)module;
  return &marker;
}

static void end(const hlocheck_module* module, void* state) {
  say(module, HLOCHECK_PLACE_MODULE, 0, "ended with state %d", state == &marker);
}

const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* offered) {
  static const hlocheck_string constants[] = {HLOCHECK_STRING("constant")};
  static const hlocheck_string broadcasts[] = {HLOCHECK_STRING("broadcast")};
  static const hlocheck_string adds[] = {HLOCHECK_STRING("add")};
  static const hlocheck_rule rules[] = {{
      .name = HLOCHECK_STRING("sight"),
      .severity = HLOCHECK_SEVERITY_NOTE,
      .summary = HLOCHECK_STRING("What the host answered."),
      .explanation = HLOCHECK_STRING("It is what every host must answer."),
      .example = HLOCHECK_STRING("HloModule any"),
  }};
  static const hlocheck_option options[] = {{
      .name = HLOCHECK_STRING("budget"),
      .type = HLOCHECK_OPTION_SIZE,
      .summary = HLOCHECK_STRING("A size to read back."),
  }};
  static const hlocheck_check checks[] = {
      {HLOCHECK_SCOPE_OP, 0, HLOCHECK_ARRAY(constants), on_constant, &marker},
      {HLOCHECK_SCOPE_OP, 0, HLOCHECK_ARRAY(broadcasts), on_broadcast, NULL},
      {HLOCHECK_SCOPE_OP, 0, HLOCHECK_ARRAY(adds), on_add, NULL},
      {.scope = HLOCHECK_SCOPE_COMPUTATION, .run = on_computation},
      {.scope = HLOCHECK_SCOPE_MODULE, .run = on_module},
  };
  static const hlocheck_plugin plugin = {
      .size = sizeof plugin,
      .needs_abi = HLOCHECK_ABI(1, 0),
      .name = HLOCHECK_STRING("tour"),
      .summary = HLOCHECK_STRING("Visits all of ABI 1.0."),
      .rules = HLOCHECK_ARRAY(rules),
      .options = HLOCHECK_ARRAY(options),
      .checks = HLOCHECK_ARRAY(checks),
      .begin = begin,
      .end = end,
  };
  host = offered;
  return &plugin;
}

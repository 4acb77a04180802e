// A plugin in plain C, against plugin.h alone. A matrix unit pads a dot's contracted size to whole
// tiles; this one finds the dots that spend much of their time on that padding.
#include <hlocheck/plugin.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const hlocheck_host* host;
static hlocheck_id contracting_key;

enum { OPTION_TILE, OPTION_MAX_WASTE };
static const hlocheck_option options[] = {
    {.name = HLOCHECK_STRING("tile"),
     .type = HLOCHECK_OPTION_INT,
     .summary = HLOCHECK_STRING("The matrix unit's width."),
     .default_integer = 128,
     .has_default = 1},
    {.name = HLOCHECK_STRING("max-waste"),
     .type = HLOCHECK_OPTION_INT,
     .summary = HLOCHECK_STRING("The percentage of padding to put up with."),
     .default_integer = 25,
     .has_default = 1},
};

enum { RULE_WASTE };
static const hlocheck_rule rules[] = {{
    .name = HLOCHECK_STRING("waste"),
    .severity = HLOCHECK_SEVERITY_WARNING,
    .summary = HLOCHECK_STRING("A dot's contracted size nearly fills its tiles."),
    .explanation = HLOCHECK_STRING("A tile that is almost empty takes as long as a full one."),
    .example = HLOCHECK_STRING("x = f32[8,130] parameter(0)\n"
                               "y = f32[8,8] dot(x, x), lhs_contracting_dims={1}, "
                               "rhs_contracting_dims={1}"),
}};

// The product of the contracted dimensions, or 0 if it is not known. `shape` has passed the op, so
// they are in range.
static int64_t contracted_size(const hlocheck_module* module, hlocheck_id op, hlocheck_id lhs) {
  const hlocheck_id type_id = HLOCHECK_AT(hlocheck_value, module->values, lhs)->type;
  const hlocheck_type* type = HLOCHECK_AT(hlocheck_type, module->types, type_id);
  if (type->kind != HLOCHECK_TYPE_ARRAY || type->element_count <= 0) return 0;

  const hlocheck_id found =
      host->find_attribute(module, HLOCHECK_ENTITY_OP, op, contracting_key, (hlocheck_string){0});
  hlocheck_attribute contracted = {.size = sizeof contracted};
  host->read_attribute(module, found, &contracted);
  if (contracted.count == 0) return 0;
  int64_t size = 1;
  for (uint32_t i = 0; i < contracted.count; ++i) {
    size *= module->ints[type->dims.first + contracted.ints[i]];
  }
  return size;
}

static void check_dot(const hlocheck_module* module, hlocheck_id op, const void* data,
                      void* state) {
  (void)data;
  (void)state;
  const int64_t tile = host->option(module, OPTION_TILE)->integer;
  if (tile < 1) {
    host->fail(module, (hlocheck_string)HLOCHECK_STRING("`tile` must be at least 1"));
    return;
  }
  const hlocheck_id lhs = module->ids[HLOCHECK_AT(hlocheck_op, module->ops, op)->operands.first];
  const int64_t size = contracted_size(module, op, lhs);
  if (size % tile == 0) return;
  const int64_t padding = tile - size % tile;
  const int waste = (int)(100.0 * (double)padding / ((double)size + (double)padding));
  if (waste <= host->option(module, OPTION_MAX_WASTE)->integer) return;

  char message[160];
  snprintf(message, sizeof message,
           "contracting %" PRId64 " elements in tiles of %" PRId64 " wastes %d%% of the work", size,
           tile, waste);
  const hlocheck_note notes[] = {{.place = {.kind = HLOCHECK_PLACE_VALUE, .id = lhs},
                                  .message = HLOCHECK_STRING("the left operand is defined here")}};
  const hlocheck_finding finding = {
      .size = sizeof finding,
      .rule = RULE_WASTE,
      .place = {.kind = HLOCHECK_PLACE_ATTRIBUTE, .id = op, .index = contracting_key},
      .message = {message, strlen(message)},
      .help = HLOCHECK_STRING("choose a size at, or just under, a multiple of the tile"),
      .notes = HLOCHECK_ARRAY(notes),
  };
  host->report(module, &finding);
}

static const hlocheck_string dots[] = {HLOCHECK_STRING("dot")};
static const hlocheck_check checks[] = {{
    .scope = HLOCHECK_SCOPE_OP,
    .rule = RULE_WASTE,
    .opcodes = HLOCHECK_ARRAY(dots),
    .run = check_dot,
}};

const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* offered) {
  static const hlocheck_string builds_on[] = {HLOCHECK_STRING("shape")};
  static const hlocheck_plugin plugin = {
      .size = sizeof plugin,
      .needs_abi = HLOCHECK_ABI(1, 0),
      .name = HLOCHECK_STRING("dot-padding"),
      .summary = HLOCHECK_STRING("Finds dots that fill a matrix unit's tiles badly."),
      .builds_on = HLOCHECK_ARRAY(builds_on),
      .rules = HLOCHECK_ARRAY(rules),
      .options = HLOCHECK_ARRAY(options),
      .checks = HLOCHECK_ARRAY(checks),
  };
  host = offered;
  contracting_key = host->find_key((hlocheck_string)HLOCHECK_STRING("lhs_contracting_dims"));
  return &plugin;
}

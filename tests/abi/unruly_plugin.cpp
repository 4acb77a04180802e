// A plugin that misbehaves as the variable UNRULY says: while it loads, or on a module that is
// named `trap`. On any other module it reports one warning.
#include <hlocheck/plugin.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace {

const hlocheck_host* host = nullptr;

bool Asked(std::string_view deed) {
  const char* asked = std::getenv("UNRULY");
  return asked != nullptr && asked == deed;
}

hlocheck_string Text(const char* text) { return {text, std::strlen(text)}; }

// A struct as a later release might have it.
template <class Struct>
struct Longer {
  Struct known;
  uint64_t later[3] = {~0ULL, ~0ULL, ~0ULL};
};

// Fills what lies past a short struct's end with bytes that no host could use and live.
template <class Struct>
uint32_t CutShort(Struct& whole, size_t size) {
  std::memset(reinterpret_cast<char*>(&whole) + size, 0xab, sizeof whole - size);
  return static_cast<uint32_t>(size);
}

size_t FillStack(size_t depth) {
  volatile char frame[1024] = {};
  return depth == 0 ? 0 : FillStack(depth - 1) + frame[depth % sizeof frame];
}

void MisuseExtensions(const hlocheck_module* module, hlocheck_id wrong) {
  const auto& flow = *static_cast<const hlocheck_flow_extension*>(
      host->find_extension(Text(HLOCHECK_FLOW_EXTENSION)));
  if (Asked("wrong-node")) flow.node(module, wrong);
  if (Asked("wrong-instance")) flow.trips(module, wrong);
  if (Asked("wrong-config")) flow.backend_config(module, wrong);
  const auto& tables = *static_cast<const hlocheck_tables_extension*>(
      host->find_extension(Text(HLOCHECK_TABLES_EXTENSION)));
  const hlocheck_string columns[] = {Text("a"), Text(Asked("same-column") ? "a" : "b")};
  const hlocheck_cell cells[2] = {};
  hlocheck_table table{sizeof table, HLOCHECK_TABLE_ROWS,     Text("b"),
                       {},           HLOCHECK_ARRAY(columns), HLOCHECK_ARRAY(cells)};
  if (Asked("short-row")) table.cells.count = 1;
  if (Asked("same-column") || Asked("short-row") || Asked("same-key")) tables.add(module, &table);
  table.form = HLOCHECK_TABLE_RECORD;
  if (Asked("same-key")) tables.add(module, &table);
}

void Misbehave(const hlocheck_module* module, hlocheck_finding& finding) {
  constexpr hlocheck_id kWrong = 123456;
  hlocheck_attribute attribute{sizeof attribute};
  const hlocheck_note note{{HLOCHECK_PLACE_VALUE, kWrong}};
  const hlocheck_edit edit{HLOCHECK_EDIT_ERASE_OP, kWrong};
  if (Asked("wrong-name")) host->name(module, HLOCHECK_ENTITY_OP, kWrong);
  if (Asked("wrong-spelling")) host->spelling(module, kWrong);
  if (Asked("wrong-label")) host->label(module, kWrong);
  if (Asked("wrong-element")) host->element_text(module, kWrong);
  if (Asked("wrong-type")) host->type_text(module, kWrong, HLOCHECK_NONE);
  if (Asked("wrong-layout")) host->type_text(module, 0, kWrong);
  if (Asked("wrong-array")) host->array_text(module, kWrong, nullptr, 0, 0);
  if (Asked("wrong-owner")) host->find_attribute(module, HLOCHECK_ENTITY_OP, kWrong, 0, {});
  if (Asked("wrong-list")) host->attribute_item(module, HLOCHECK_ENTITY_ATTRIBUTE, kWrong, 0, {});
  if (Asked("wrong-attribute")) host->read_attribute(module, kWrong, &attribute);
  if (Asked("wrong-literal")) host->read_literal(module, kWrong, nullptr, nullptr, 0);
  if (Asked("wrong-users")) host->users(module, kWrong);
  if (Asked("wrong-callers")) host->callers(module, kWrong);
  if (Asked("wrong-passed")) host->passed(module, kWrong);
  if (Asked("wrong-rule")) host->rule_enabled(module, kWrong);
  if (Asked("wrong-option")) host->option(module, kWrong);
  const auto& sharding = *static_cast<const hlocheck_sharding_extension*>(
      host->find_extension(Text(HLOCHECK_SHARDING_EXTENSION)));
  if (Asked("wrong-sharding")) sharding.read(module, kWrong, 0);
  if (Asked("wrong-shards")) sharding.value_shards(module, kWrong);
  if (Asked("wrong-result")) sharding.result_shards(module, 0, kWrong);
  MisuseExtensions(module, kWrong);
  if (Asked("wrong-place")) finding.place = {HLOCHECK_PLACE_OP, kWrong};
  if (Asked("wrong-note")) finding.notes = {&note, 1, sizeof note};
  if (Asked("wrong-edit")) finding.edits = {&edit, 1, sizeof edit};
  if (Asked("undeclared-rule")) finding.rule = kWrong;
  if (Asked("fail")) host->fail(module, Text("no can do"));
  if (Asked("throw")) throw std::runtime_error("no can do");
  if (Asked("segfault")) raise(SIGSEGV);
  if (Asked("truncate") && truncate("trap.hlo", 0) == 0) {
    finding.message = host->name(module, HLOCHECK_ENTITY_MODULE, 0);
  }
  if (Asked("abort")) std::abort();
  if (Asked("overflow")) finding.rule = static_cast<uint32_t>(FillStack(SIZE_MAX));
  if (Asked("exit")) std::exit(0);
  if (Asked("vanish")) _exit(0);
  if (Asked("quick-exit")) std::quick_exit(0);
  while (Asked("hang")) pause();
  host->report(module, &finding);
}

// Reads an attribute into a struct of another size, and fails if the host writes past its end.
void ReadSized(const hlocheck_module* module, uint32_t size) {
  Longer<hlocheck_attribute> read{};
  CutShort(read, 0);
  const Longer<hlocheck_attribute> before = read;
  read.known.size = size;
  host->read_attribute(module, HLOCHECK_NONE, &read.known);
  const std::string_view was(reinterpret_cast<const char*>(&before), sizeof before);
  const std::string_view is(reinterpret_cast<const char*>(&read), sizeof read);
  if (read.known.kind != HLOCHECK_ATTRIBUTE_ABSENT || is.substr(size) != was.substr(size)) {
    host->fail(module, Text("the attribute was not filled as far as its size"));
  }
}

void Check(const hlocheck_module* module, hlocheck_id subject, const void* /*data*/,
           void* /*state*/) {
  Longer<hlocheck_finding> finding{{sizeof(hlocheck_finding), 1, {}, Text("seen"), Text("relax")}};
  const hlocheck_string name = host->name(module, HLOCHECK_ENTITY_MODULE, 0);
  if (std::string_view(name.data, name.size) == "trap") return Misbehave(module, finding.known);
  if (Asked("vouch") || Asked("take-back")) host->vouch(module, 1);
  if (Asked("take-back") && subject == 3) host->vouch(module, 0);
  if (Asked("shorter")) {
    finding.known.size = CutShort(finding.known, offsetof(hlocheck_finding, help));
    ReadSized(module, offsetof(hlocheck_attribute, string));
  }
  if (Asked("longer")) {
    finding.known.size = sizeof finding;
    ReadSized(module, sizeof(Longer<hlocheck_attribute>));
  }
  host->report(module, &finding.known);
}

hlocheck_rule RuleNamed(const char* name) {
  return {Text(name), HLOCHECK_SEVERITY_WARNING, Text("Holds."), Text("Why."), Text("x")};
}

hlocheck_rule rules[] = {RuleNamed("first"), RuleNamed("second")};
hlocheck_check checks[] = {{HLOCHECK_SCOPE_MODULE, 1, {}, &Check}};
Longer<hlocheck_plugin> declared{{.size = sizeof(hlocheck_plugin),
                                  .needs_abi = HLOCHECK_ABI(1, 0),
                                  .name = Text("unruly"),
                                  .summary = Text("Misbehaves."),
                                  .rules = HLOCHECK_ARRAY(rules),
                                  .checks = HLOCHECK_ARRAY(checks)}};

void Resize(hlocheck_plugin& plugin) {
  if (Asked("shorter")) {
    constexpr size_t kStride = offsetof(hlocheck_rule, explanation);
    std::memmove(reinterpret_cast<char*>(rules) + kStride, &rules[1], kStride);
    plugin.rules.stride = kStride;
    plugin.size = CutShort(plugin, offsetof(hlocheck_plugin, begin));
  }
  if (Asked("longer")) {
    static const Longer<hlocheck_rule> kRules[] = {{rules[0]}, {rules[1]}};
    plugin.rules = HLOCHECK_ARRAY(kRules);
    plugin.size = sizeof declared;
  }
}

void Misdeclare(hlocheck_plugin& plugin) {
  static const hlocheck_string kFirst[] = {Text("first")};
  static const hlocheck_string kSlip[] = {Text("shape.reslt")};
  static const hlocheck_string kOpcodes[] = {Text("convolutoin")};
  if (Asked("newer")) plugin.needs_abi = HLOCHECK_ABI(1, 999);
  if (Asked("older")) plugin.needs_abi = HLOCHECK_ABI(0, 9);
  if (Asked("misnamed")) plugin.name = Text("shape");
  if (Asked("same-rule")) rules[1].name = Text("first");
  if (Asked("same-alias")) rules[1].aliases = HLOCHECK_ARRAY(kFirst);
  if (Asked("foreign-rule")) rules[1].name = Text("shape.result");
  if (Asked("by-spelling")) {
    static const hlocheck_string kSpellings[] = {Text("stablehlo.negate"), Text("acme.known")};
    checks[0].scope = HLOCHECK_SCOPE_OP;
    checks[0].opcodes = HLOCHECK_ARRAY(kSpellings);
  }
  if (Asked("every-op") || Asked("vouch") || Asked("take-back"))
    checks[0].scope = HLOCHECK_SCOPE_OP;
  if (Asked("sloppy")) {
    rules[0].summary = rules[0].example = {};
    rules[1].replaces = HLOCHECK_ARRAY(kSlip);
    checks[0].scope = HLOCHECK_SCOPE_OP;
    checks[0].opcodes = HLOCHECK_ARRAY(kOpcodes);
  }
}

}  // namespace

const hlocheck_plugin* hlocheck_plugin_entry(const hlocheck_host* offered) {
  const bool was_entered = host != nullptr;
  host = offered;
  if (was_entered || Asked("refuse")) {
    host->fail(nullptr, Text(was_entered ? "entered twice" : "no licence"));
    return nullptr;
  }
  if (Asked("throw-early")) throw std::runtime_error("no can do");
  if (Asked("crash-early")) std::abort();
  Resize(declared.known);
  Misdeclare(declared.known);
  return &declared.known;
}

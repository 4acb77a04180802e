#include "host/engine/unchecked.h"

#include <algorithm>
#include <map>

#include "core/formats/mlir/op_table.h"

namespace hlocheck {
namespace {

// Empty for an op that leaves it out.
std::string_view DialectOf(const Module& module, OpId op) {
  if (module.dialect == Dialect::kHlo) return "hlo";
  const std::string_view spelling = module.OpSpelling(op);
  const size_t dot = spelling.find('.');
  return spelling.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool IsStructural(std::string_view dialect) { return dialect == "func" || dialect == "builtin"; }

}  // namespace

void AddUnchecked(std::vector<UncheckedOps>& counts, const UncheckedOps& more) {
  const auto place = std::ranges::lower_bound(counts, more.dialect, {}, &UncheckedOps::dialect);
  if (place != counts.end() && place->dialect == more.dialect) {
    place->count += more.count;
  } else {
    counts.insert(place, more);
  }
}

std::vector<UncheckedOps> CountUnchecked(const Module& module) {
  const bool has_errors = std::ranges::any_of(module.findings, [](const Finding& finding) {
    return finding.rule->severity == Severity::kError;
  });
  std::map<std::string_view, size_t> by_dialect;
  for (OpId id = 0; id < module.ops.size(); ++id) {
    const Op& op = module.ops[id];
    const bool is_malformed = (op.flags & HLOCHECK_OP_MALFORMED) != 0;
    if (is_malformed ? has_errors : op.opcode != opcode::kOpaque) continue;
    const std::string_view dialect = DialectOf(module, id);
    if (is_malformed || !IsStructural(dialect)) ++by_dialect[dialect.empty() ? "other" : dialect];
  }
  std::vector<UncheckedOps> counts;
  counts.reserve(by_dialect.size());
  for (const auto& [dialect, count] : by_dialect) counts.push_back({std::string(dialect), count});
  return counts;
}

bool IsOfOtherDialects(const Module& module) {
  // A file that is cut short may have lost our ops, and a framework's attributes mark one of ours.
  const auto is_at_end = [&](const Finding& finding) {
    return finding.rule->severity == Severity::kError &&
           module.input.bytes().substr(finding.span.end).find_first_not_of(" \t\r\n") ==
               std::string_view::npos;
  };
  const auto is_ours = [&](Span key) {
    return module.Text(key).starts_with("mhlo.") || module.Text(key).starts_with("sdy.") ||
           module.Text(key).starts_with("jax.");
  };
  if (std::ranges::any_of(module.findings, is_at_end) ||
      std::ranges::any_of(module.own_key_names, is_ours))
    return false;
  bool has_other = false;
  for (OpId op = 0; op < module.ops.size() && module.dialect != Dialect::kHlo; ++op) {
    const std::string_view dialect = DialectOf(module, op);
    if (dialect.empty() || IsStructural(dialect)) continue;
    if (stablehlo::IsOfKnownDialect(dialect) ||
        !stablehlo::MistypedDialect(module.OpSpelling(op)).empty()) {
      return false;
    }
    has_other = true;
  }
  return has_other;
}

}  // namespace hlocheck

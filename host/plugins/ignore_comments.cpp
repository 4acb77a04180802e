#include "host/plugins/ignore_comments.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "core/ir/locate.h"
#include "core/text/chunk.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kIgnoreMarker = "hlocheck: ignore[";

// Where the line's `//` comment starts, or its size. Quoted text is data, whatever it says.
size_t CommentStart(std::string_view line) {
  bool is_quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') is_quoted = !is_quoted;
    if (is_quoted && line[i] == '\\') ++i;
    if (!is_quoted && line.substr(i).starts_with("//")) return i;
  }
  return line.size();
}

// The rules and plugins that a comment names.
std::vector<std::string_view> IgnoredBy(std::string_view comment) {
  const size_t marker = comment.find(kIgnoreMarker);
  const size_t end = comment.find(']', marker);
  if (end == std::string_view::npos) return {};
  return Split(comment.substr(0, end).substr(marker + kIgnoreMarker.size()), ',');
}

bool HasMarker(const Module& module) {
  const std::string_view text = module.input.bytes();
  size_t from = 0;
  for (const Span run : module.uncommented) {
    if (Contains(text.substr(from, run.begin - from), kIgnoreMarker)) return true;
    from = run.end;
  }
  return Contains(text.substr(from), kIgnoreMarker);
}

// Each is a line's number, and a rule's present id or a plugin's name.
std::set<std::pair<uint32_t, std::string_view>> IgnoredOnLines(std::string_view text,
                                                               const Plan& plan) {
  std::set<std::pair<uint32_t, std::string_view>> ignored;
  std::vector<std::string_view> pending;
  uint32_t number = 0;
  for (const std::string_view line : Split(text.substr(ByteOrderMarkSize(text)), '\n')) {
    ++number;
    const size_t comment = CommentStart(line);
    for (const std::string_view name : IgnoredBy(line.substr(comment))) {
      const Rule* rule = plan.FindRule(Trimmed(name)).rule;
      pending.push_back(rule != nullptr ? rule->id : Trimmed(name));
    }
    if (Trimmed(line.substr(0, comment)).empty()) continue;
    for (const std::string_view name : std::exchange(pending, {})) ignored.emplace(number, name);
  }
  return ignored;
}

}  // namespace

size_t DropIgnored(const Module& module, const Plan& plan, std::vector<Finding>& findings) {
  const std::string_view text = module.input.bytes();
  if (findings.empty() || !module.is_text || !plan.allows_ignore_comments || !HasMarker(module)) {
    return 0;
  }
  const auto ignored = IgnoredOnLines(text, plan);
  const LineIndex lines(text);
  return std::erase_if(findings, [&](const Finding& finding) {
    // A comment on the first of many cases says nothing of the others.
    if (finding.occurrences > 1) return false;
    const std::string_view id = finding.rule->id;
    const auto is_covered = [&](Span span) {
      const uint32_t line = lines.Find(span.begin).line;
      return ignored.contains({line, id}) || ignored.contains({line, id.substr(0, id.find('.'))});
    };
    // An op may take several lines.
    const auto covers_op = [&](OpId op) {
      return op != kNone && !module.op_sources[op].whole.empty() &&
             is_covered(module.op_sources[op].whole);
    };
    // A chain of dead ops is one finding, at its last op.
    const auto erases_covered = [&](const Edit& edit) {
      return edit.kind == EditKind::kEraseComputation
                 ? is_covered(module.computation_sources[edit.target].whole)
                 : edit.kind == EditKind::kEraseOp && covers_op(edit.target);
    };
    return is_covered(finding.span) || covers_op(finding.op) ||
           std::ranges::any_of(finding.edits, erases_covered);
  });
}

}  // namespace hlocheck

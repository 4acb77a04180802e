#include "host/engine/ignore_comments.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "core/formats/scanning/chunk.h"
#include "core/ir/locate.h"
#include "core/ir/reader_rules.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/engine/plugins/loader.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kIgnoreMarker = "hlocheck: ignore[";
// Stands in place of a rule's name for the lines that a comment with a slip covers.
constexpr std::string_view kUnderstoodByNone = "?";

// Where the line's first comment starts, from `from` on, or its size. Quoted text is data.
size_t CommentStart(std::string_view line, size_t from) {
  bool is_quoted = false;
  for (size_t i = from; i < line.size(); ++i) {
    if (line[i] == '"') is_quoted = !is_quoted;
    if (is_quoted && line[i] == '\\') ++i;
    if (!is_quoted && (line.substr(i).starts_with("//") || line.substr(i).starts_with("/*")))
      return i;
  }
  return line.size();
}

// Whether it gives hlocheck an order, in whatever case and spacing, and does not just mention it.
bool SpeaksToHlocheck(std::string_view comment) {
  if (comment.starts_with("// EXPECT ") || comment.starts_with("// RUN:"))
    return false;  // A test's own lines.
  struct Word {
    std::string letters;
    char next;  // The first character after it that is no space.
  };
  std::vector<Word> words;
  for (size_t at = 0; at < comment.size(); ++at) {
    std::string letters;
    for (; at < comment.size() && std::isalpha(static_cast<unsigned char>(comment[at])) != 0;
         ++at) {
      letters += static_cast<char>(std::tolower(comment[at]));
    }
    const size_t next = comment.find_first_not_of(" \t", at);
    if (!letters.empty())
      words.push_back({letters, next != std::string_view::npos ? comment[next] : '\0'});
  }
  const auto is = [](const Word& word, std::string_view meant) {
    return word.letters == meant ||
           (IsSlipFor(word.letters, meant) && !word.letters.starts_with(meant));
  };
  for (size_t i = 0; i < words.size(); ++i) {
    if (!is(words[i], "hlocheck")) continue;
    if (i == 0 && words[i].next == ':') return true;
    if (i + 1 == words.size()) break;
    const Word& verb = words[i + 1];
    if (verb.next == '[' || is(verb, "ignore") || is(verb, "disable") || verb.letters == "skip" ||
        verb.letters == "off")
      return true;
  }
  return false;
}

// Most modules have no comment but XLA's `/*index=5*/`, and need not be read by the line.
bool MayHaveOrders(const Module& module) {
  const auto has_comment = [](std::string_view text) {
    for (const char* at = text.data(); at < text.data() + text.size(); at += kChunkSize) {
      const Chunk next = ChunkAt(at + 1);
      const auto opens = (next == '/') | ((next == '*') & (ChunkAt(at + 4) != 'd'));
      if (TopBits((ChunkAt(at) == '/') & opens) != 0) return true;
    }
    return false;
  };
  const auto may_have_order = [&](std::string_view text) {
    return has_comment(text) &&
           (Contains(text, "heck") || Contains(text, "HECK") || Contains(text, "ignore"));
  };
  const std::string_view text = module.input.bytes();
  size_t from = 0;
  for (const Span run : module.uncommented) {
    if (may_have_order(text.substr(from, run.begin - from))) return true;
    from = run.end;
  }
  return may_have_order(text.substr(from));
}

class IgnoreComments {
 public:
  IgnoreComments(const Module& module, const Plan& plan) : module_(module), plan_(plan) {
    const std::string_view text = module.input.bytes();
    uint32_t number = 0;
    for (const std::string_view line : Split(text.substr(ByteOrderMarkSize(text)), '\n')) {
      ++number;
      if (!ReadLine(line)) continue;
      for (const std::string_view name : std::exchange(pending_, {}))
        covered_.emplace(number, name);
    }
  }

  bool empty() const { return covered_.empty() && slips_.empty(); }
  std::vector<Finding>& slips() { return slips_; }

  bool Covers(const LineIndex& lines, const Finding& finding, std::string_view name) const {
    const auto is_covered = [&](Span span) {
      return covered_.contains({lines.Find(span.begin).line, name});
    };
    // An op may take several lines. Those within its regions are other ops'.
    const auto covers_op = [&](OpId op) {
      const Span whole = op != kNone ? module_.op_sources[op].whole : Span();
      if (whole.empty()) return false;
      if (module_.ops[op].callees.count != 0)
        return is_covered(whole) || is_covered({whole.end - 1, whole.end});
      const uint32_t last = lines.Find(whole.end - 1).line;
      for (uint32_t line = lines.Find(whole.begin).line; line <= last; ++line) {
        if (covered_.contains({line, name})) return true;
      }
      return false;
    };
    // A chain of dead ops is one finding, at its last op.
    const auto erases_covered = [&](const Edit& edit) {
      return edit.kind == EditKind::kEraseComputation
                 ? is_covered(module_.computation_sources[edit.target].whole)
                 : edit.kind == EditKind::kEraseOp && covers_op(edit.target);
    };
    return is_covered(finding.span) || covers_op(finding.op) ||
           std::ranges::any_of(finding.edits, erases_covered);
  }

 private:
  // Gives whether it has code.
  bool ReadLine(std::string_view line) {
    bool has_code = false;
    for (size_t from = 0; from < line.size();) {
      const char* here = line.data() + from;
      if (here < comment_end_) {
        from += std::min<size_t>(comment_end_ - here, line.size());
        continue;
      }
      const size_t start = CommentStart(line, from);
      has_code |= !Trimmed(line.substr(from, start - from)).empty();
      std::string_view comment = line.substr(start);
      if (comment.starts_with("/*")) {
        const std::string_view text = module_.input.bytes();
        const std::string_view rest = text.substr(comment.data() - text.data());
        comment = rest.substr(0, std::min(rest.find("*/", 2), rest.size()) + 2);
        comment_end_ = comment.data() + comment.size();
      }
      from = start + comment.size();
      if (SpeaksToHlocheck(comment)) ReadOrder(Trimmed(comment));
    }
    return has_code;
  }

  void ReadOrder(std::string_view comment) {
    const size_t marker = comment.find(kIgnoreMarker);
    const size_t end = comment.find(']', marker);
    if (end == std::string_view::npos || !comment.starts_with("//")) {
      const size_t open = comment.find_first_of("[(=");
      const std::string_view rest = open == std::string_view::npos ? "" : comment.substr(open + 1);
      const std::string meant = NearestName(Trimmed(rest.substr(0, rest.find_first_of("]),"))));
      return ReportSlip(comment, "this comment is not understood, so it ignores nothing",
                        Format("write `// hlocheck: ignore[{}]`", meant.empty() ? "RULE" : meant));
    }
    for (std::string_view name :
         Split(comment.substr(0, end).substr(marker + kIgnoreMarker.size()), ',')) {
      name = Trimmed(name);
      const Rule* rule = plan_.FindRule(name).rule;
      pending_.push_back(rule != nullptr ? rule->id : name);
      if (rule != nullptr || MayNameRules(name)) continue;
      const std::string meant = NearestName(name);
      ReportSlip(
          name.empty() ? comment : name,
          Format("there is no rule or plugin {}, so it ignores nothing", Excerpt(name)),
          meant.empty() ? "`hlocheck rules` lists them" : Format("did you mean `{}`?", meant));
    }
    const std::string_view rest = comment.substr(end + 1);
    if (Trimmed(rest).starts_with('[') || SpeaksToHlocheck(rest)) {
      ReportSlip(Trimmed(rest), "this part of the comment is not understood, so it ignores nothing",
                 "list all the names within one pair of brackets, with commas");
    }
  }

  // A plugin that is off stays unloaded, so the names of its rules cannot be checked.
  bool MayNameRules(std::string_view name) {
    const std::string_view family = name.substr(0, name.find('.'));
    const bool is_loaded = IsReservedName(family) ||
                           std::ranges::any_of(plan_.plugins, [&](const PlannedPlugin& each) {
                             return each.plugin->name == family;
                           });
    return is_loaded ? family == name : std::ranges::count(Available(), family) != 0;
  }

  const std::vector<std::string>& Available() {
    if (available_.empty()) available_ = plan_.loader->Available();
    return available_;
  }

  std::string NearestName(std::string_view name) {
    std::vector<std::string_view> known(Available().begin(), Available().end());
    for (const Rule& rule : ReaderRules()) known.push_back(rule.id);
    for (const PlannedPlugin& planned : plan_.plugins) {
      for (const Rule& rule : planned.plugin->rules) known.push_back(rule.id);
    }
    // The plugin's name is easily left out.
    for (const std::string_view id : known) {
      if (!name.empty() && id.substr(id.find('.') + 1) == name) return std::string(id);
    }
    return std::string(Nearest(name, known));
  }

  void ReportSlip(std::string_view text, std::string message, std::string help) {
    pending_.push_back(kUnderstoodByNone);
    const auto begin = static_cast<uint32_t>(text.data() - module_.input.bytes().data());
    constexpr ReaderRule kRule = ReaderRule::kIgnoreComment;
    const Severity severity = plan_.reader_severities[static_cast<size_t>(kRule)];
    if (severity == Severity::kOff) return;
    slips_.push_back({.rule = RuleOf(kRule),
                      .severity = severity,
                      .span = {begin, begin + static_cast<uint32_t>(text.size())},
                      .message = std::move(message),
                      .help = std::move(help)});
  }

  const Module& module_;
  const Plan& plan_;
  const char* comment_end_ = module_.input.bytes().data();  // Of the last `/* */`.
  std::vector<std::string> available_;
  std::vector<std::string_view> pending_;  // For the next line of code.
  // Each is a line's number, and a rule's present id or a plugin's name.
  std::set<std::pair<uint32_t, std::string_view>> covered_;
  std::vector<Finding> slips_;
};

}  // namespace

size_t ApplyIgnoreComments(const Module& module, const Plan& plan, std::vector<Finding>& findings) {
  if (!module.is_text || module.computations.empty() || !plan.allows_ignore_comments ||
      !MayHaveOrders(module)) {
    return 0;
  }
  IgnoreComments comments(module, plan);
  if (comments.empty()) return 0;
  const LineIndex lines(module.input.bytes());
  const size_t ignored = std::erase_if(findings, [&](const Finding& finding) {
    const std::string_view id = finding.rule->id;
    // A comment on the first of many cases says nothing of the others.
    return finding.occurrences <= 1 &&
           (comments.Covers(lines, finding, id) ||
            comments.Covers(lines, finding, id.substr(0, id.find('.'))));
  });
  for (Finding& finding : findings) {
    if (comments.Covers(lines, finding, kUnderstoodByNone)) finding.edits.clear();
  }
  std::ranges::move(comments.slips(), std::back_inserter(findings));
  return ignored;
}

}  // namespace hlocheck

#include "host/tools/testing/test_case.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "core/ir/locate.h"
#include "core/support/format.h"
#include "host/report/wording.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

constexpr std::string_view kRunPrefix = "// RUN:";
constexpr std::string_view kExpectPrefix = "// EXPECT ";

// By line number.
using Expectations = std::multimap<size_t, std::string>;

std::string_view Indentation(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::vector<std::string_view> LinesOf(std::string_view text) {
  return Split(text.substr(ByteOrderMarkSize(text)), '\n');
}

// Moves a line number past any expectations, which belong to the line below them.
size_t LineBelow(std::span<const std::string_view> lines, size_t line) {
  while (line < lines.size() && Trimmed(lines[line - 1]).starts_with(kExpectPrefix)) ++line;
  return line;
}

Expectations Found(std::span<const std::string_view> lines, const FileReport& report) {
  Expectations found;
  for (const ReportedFinding& finding : report.findings) {
    const std::string text = Format("{} [{}]: {}", SeverityName(finding.severity), finding.rule->id,
                                    Printable(HeadlineText(finding)));
    found.emplace(LineBelow(lines, std::max(finding.spot.line, 1U)), Trimmed(text));
  }
  return found;
}

}  // namespace

std::vector<std::string> TestCase::Flags() const {
  std::vector<std::string> flags;
  for (const std::string_view line : LinesOf(text_)) {
    if (!Trimmed(line).starts_with(kRunPrefix)) continue;
    for (const std::string_view word : Split(Trimmed(line).substr(kRunPrefix.size()), ' ')) {
      if (!word.empty()) flags.emplace_back(word);
    }
  }
  return flags;
}

std::vector<std::string> TestCase::Mismatches(const FileReport& report) const {
  const std::vector<std::string_view> lines = LinesOf(text_);
  Expectations found = Found(lines, report);
  std::vector<std::string> mismatches;
  for (size_t line = 1; line <= lines.size(); ++line) {
    const std::string_view comment = Trimmed(lines[line - 1]);
    if (!comment.starts_with(kExpectPrefix)) continue;
    const std::string_view expected = comment.substr(kExpectPrefix.size());
    const auto [first, last] = found.equal_range(LineBelow(lines, line));
    const auto met =
        std::find_if(first, last, [&](const auto& item) { return item.second == expected; });
    if (met != last) {
      found.erase(met);
    } else {
      mismatches.push_back(Format("{}:{}: missing: {}", report.path, line, expected));
    }
  }
  for (const auto& [line, text] : found) {
    mismatches.push_back(Format("{}:{}: unexpected: {}", report.path, line, text));
  }
  return mismatches;
}

std::vector<std::string> TestCase::VouchingMismatches(const FileReport& report,
                                                      const FileReport& full) const {
  using Listed = std::multiset<std::pair<size_t, std::string>>;
  const auto list = [&](const FileReport& of) {
    const Expectations found = Found(LinesOf(text_), of);
    return Listed(found.begin(), found.end());
  };
  std::vector<std::string> mismatches;
  const auto add = [&](const Listed& one, const Listed& other, std::string_view state) {
    std::vector<Listed::value_type> extra;
    std::ranges::set_difference(one, other, std::back_inserter(extra));
    for (const auto& [line, text] : extra) {
      mismatches.push_back(
          Format("{}:{}: only with vouching {}: {}", report.path, line, state, text));
    }
  };
  const Listed spared = list(report);
  const Listed unspared = list(full);
  add(unspared, spared, "off");
  add(spared, unspared, "on");
  return mismatches;
}

bool TestCase::CanState(const FileReport& report) const {
  return !text_.starts_with("\x1f\x8b") &&
         std::ranges::none_of(report.findings,
                              [](const auto& found) { return found.spot.line == 0; });
}

std::string TestCase::Updated(const FileReport& report) const {
  const std::vector<std::string_view> lines = LinesOf(text_);
  const Expectations found = Found(lines, report);
  std::vector<std::string> updated;
  for (size_t number = 1; number <= lines.size(); ++number) {
    const std::string_view line = lines[number - 1];
    for (auto [item, last] = found.equal_range(number); item != last; ++item) {
      updated.push_back(Format("{}{}{}{}", Indentation(line), kExpectPrefix, item->second,
                               line.ends_with('\r') ? "\r" : ""));
    }
    if (!Trimmed(line).starts_with(kExpectPrefix)) updated.emplace_back(line);
  }
  return text_.substr(0, ByteOrderMarkSize(text_)) + Join(updated, "\n");
}

}  // namespace hlocheck

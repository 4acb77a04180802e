#include "host/report/baseline_entry.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>

#include "host/report/identity.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::vector<std::string_view> QuotedParts(std::string_view message) {
  const std::vector<std::string_view> parts = Split(message, '`');
  std::vector<std::string_view> quoted;
  for (size_t i = 1; i < parts.size(); i += 2) quoted.push_back(parts[i]);
  return quoted;
}

bool IsTypeText(std::string_view quoted) {
  return (quoted.ends_with(']') && quoted.find('=') == std::string_view::npos) ||
         quoted.starts_with("tensor<");
}

// The first number that stands alone, times its unit, and as large as its four digits allow.
std::optional<double> FirstSize(std::string_view message) {
  constexpr std::array<std::string_view, 7> kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  const std::vector<std::string_view> words = Split(message, ' ');
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    double number = 0;
    const char* end = words[i].data() + words[i].size();
    if (words[i].empty() || std::from_chars(words[i].data(), end, number).ptr != end) continue;
    const auto unit = std::ranges::find(kUnits, words[i + 1].substr(0, words[i + 1].find(',')));
    if (unit == kUnits.end() || unit == kUnits.begin()) return number;
    return std::ldexp(number * 1.0005, 10 * static_cast<int>(unit - kUnits.begin()));
  }
  return {};
}

// An entry of version 1 has only its message to say which fault it stands for, and how large.
bool MessageAccepts(const BaselineEntry& entry, const BaselineEntry& found) {
  if (found.magnitude != 0) {
    const std::optional<double> size = FirstSize(entry.message);
    return !size || static_cast<double>(found.magnitude) <= *size;
  }
  const std::vector<std::string_view> quoted = QuotedParts(entry.message);
  if (entry.computation.empty() && entry.opcode.empty())
    return quoted == QuotedParts(found.message);
  return std::ranges::all_of(quoted, [&](std::string_view part) {
    return !IsTypeText(part) || found.message.find(part) != std::string::npos ||
           found.subject.value_or("").find(part) != std::string::npos;
  });
}

}  // namespace

BaselineEntry BaselineEntry::Of(const ReportedFinding& finding) {
  BaselineEntry entry{.rule = std::string(finding.rule->id),
                      .message = ValidUtf8(UnnumberedMessage(finding.message)),
                      .magnitude = finding.magnitude};
  // One that sums up many cases is at whichever op happens to come first.
  if (finding.occurrences == 0) {
    entry.computation = ValidUtf8(UnnumberedName(finding.computation));
    entry.op = ValidUtf8(UnnumberedName(finding.op));
    entry.opcode = ValidUtf8(finding.opcode);
  }
  // The types of something that is too large may change, as long as it does not grow.
  std::vector<std::string_view> quoted = QuotedParts(entry.message);
  if (finding.magnitude != 0) std::erase_if(quoted, IsTypeText);
  const bool has_signature = !entry.opcode.empty() && finding.magnitude == 0;
  entry.subject = has_signature ? ValidUtf8(finding.signature) : Join(quoted, ", ");
  // An op that cannot be read has little of a signature, but the word at fault tells.
  if (has_signature && finding.rule->id.starts_with("syntax.")) {
    *entry.subject += ' ' + ValidUtf8(UnnumberedName(finding.spot.marked));
  }
  if (!finding.module_name.empty())
    *entry.subject += " in " + ValidUtf8(UnnumberedName(finding.module_name));
  return entry;
}

std::string BaselineEntry::Place() const {
  return Join(std::initializer_list<std::string_view>{rule, computation, op, opcode}, "\n");
}

std::string BaselineEntry::Key() const { return Place() + '\n' + subject.value_or(""); }

bool BaselineEntry::Accepts(const BaselineEntry& found) const {
  if (!subject) return MessageAccepts(*this, found);
  return subject == found.subject && found.magnitude <= magnitude;
}

bool BaselineEntry::operator<(const BaselineEntry& other) const {
  return std::tie(rule, computation, op, opcode, subject, magnitude, message) <
         std::tie(other.rule, other.computation, other.op, other.opcode, other.subject,
                  other.magnitude, other.message);
}

}  // namespace hlocheck

#include "host/baseline/baseline.h"

#include <algorithm>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/dumps/dump_name.h"
#include "host/report/identity.h"
#include "host/support/escape.h"
#include "host/support/replace_file.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

BaselineEntry BaselineEntryOf(const ReportedFinding& finding) {
  BaselineEntry entry{.rule = std::string(finding.rule->id),
                      .message = ValidUtf8(UnnumberedMessage(finding.message))};
  // One that sums up many cases is at whichever op happens to come first.
  if (finding.occurrences != 0) return entry;
  entry.computation = ValidUtf8(UnnumberedName(finding.computation));
  entry.op = ValidUtf8(UnnumberedName(finding.op));
  entry.opcode = ValidUtf8(finding.opcode);
  return entry;
}

size_t CasesOf(const ReportedFinding& finding) { return std::max<size_t>(1, finding.occurrences); }

// What stands between backquotes, each with its opening one.
std::string QuotedParts(std::string_view message) {
  const std::vector<std::string_view> parts = Split(message, '`');
  std::string quoted;
  for (size_t i = 1; i < parts.size(); i += 2) quoted.append("`").append(parts[i]);
  return quoted;
}

// The message only tells which of several findings is the new one, as releases reword messages.
// But an entry with no place has only the names in its message to tell `f64` from `c128`.
Identity IdentityOfEntry(const BaselineEntry& entry, std::string_view rule, size_t count) {
  using Parts = std::initializer_list<std::string_view>;
  std::string key = Join(Parts{rule, entry.computation, entry.op, entry.opcode}, "\n");
  if (entry.computation.empty() && entry.opcode.empty()) key += QuotedParts(entry.message);
  return {key + '\n' + entry.message, key, count};
}

// To accept that a file is empty or damaged would pass it from then on with nothing checked.
bool IsUnread(const FileReport& report) { return report.ops == 0 && !report.findings.empty(); }

}  // namespace

Baseline::Baseline(std::string path, bool will_be_saved)
    : path_(std::move(path)), folder_((working_folder_ / path_).lexically_normal().parent_path()) {
  if (std::error_code unreadable; !std::filesystem::exists(path_, unreadable) && !unreadable) {
    if (will_be_saved) return;
    throw Error(Format("there is no baseline `{}`; --update-baseline makes one", path_));
  }
  const Input input = Input::FromPath(path_);
  const bool is_blank = input.bytes().empty() && !input.too_large();
  if (!is_blank || !will_be_saved) stored_ = ParseBaseline(input.bytes(), path_);
}

std::string Baseline::KeyOf(const std::string& path) const {
  if (path == "-") return path;
  const auto relative = (working_folder_ / path).lexically_normal().lexically_relative(folder_);
  return ValidUtf8(StablePath(relative.native()));
}

void Baseline::Suppress(FileReport& report, const Plan& plan) const {
  if (report.findings.empty() || IsUnread(report)) return;
  const auto stored = stored_.find(KeyOf(report.path));
  if (stored == stored_.end()) return;

  std::vector<Identity> accepted;
  for (const auto& [entry, count] : stored->second) {
    const PlannedRule planned = plan.FindRule(entry.rule);
    if (planned.rule != nullptr)
      accepted.push_back(IdentityOfEntry(entry, planned.rule->id, count));
  }
  std::vector<Identity> found;
  found.reserve(report.findings.size());
  for (const ReportedFinding& finding : report.findings) {
    found.push_back(IdentityOfEntry(BaselineEntryOf(finding), finding.rule->id, CasesOf(finding)));
  }
  const std::vector<size_t> pairs = PairFindings(accepted, found);
  std::vector<ReportedFinding> all = std::exchange(report.findings, {});
  for (size_t i = 0; i < all.size(); ++i) {
    if (pairs[i] == kUnpaired) report.findings.push_back(std::move(all[i]));
  }
  report.suppressed += all.size() - report.findings.size();
}

void Baseline::Accept(FileReport& report, const Plan& plan) {
  if (IsUnread(report)) return;
  const std::string key = KeyOf(report.path);
  AcceptedFindings found;
  for (const ReportedFinding& finding : report.findings) {
    found[BaselineEntryOf(finding)] += CasesOf(finding);
  }
  // So that `--select RULE` can add one rule's findings without losing the others'.
  if (const auto stored = stored_.find(key); stored != stored_.end()) {
    for (const auto& [entry, count] : stored->second) {
      if (plan.FindRule(entry.rule).severity == Severity::kOff) found[entry] = count;
    }
  }
  // A module's dumps share a key, and each of them may have as many as the worst one had.
  AcceptedFindings& accepted = fresh_[key];
  for (const auto& [entry, count] : found) accepted[entry] = std::max(accepted[entry], count);
  report.suppressed += std::exchange(report.findings, {}).size();
}

void Baseline::Save(std::span<const std::string> checked_paths) {
  for (const std::string& path : checked_paths) {
    if (std::error_code unreadable; !std::filesystem::is_directory(path, unreadable)) continue;
    const std::string key = KeyOf(path);
    const std::string prefix = key == "." ? "" : key.ends_with('/') ? key : key + '/';
    std::erase_if(stored_, [&](const auto& file) {
      std::error_code unknown;
      return file.first != "-" && file.first.starts_with(prefix) &&
             !std::string_view(file.first).substr(prefix.size()).starts_with('.') &&
             !std::filesystem::exists(folder_ / file.first, unknown);
    });
  }
  fresh_.merge(stored_);
  ReplaceFile(path_, BaselineText(fresh_));
}

}  // namespace hlocheck

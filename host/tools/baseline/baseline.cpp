#include "host/tools/baseline/baseline.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/dump_name.h"
#include "host/report/identity.h"
#include "host/support/escape.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

size_t CasesOf(const ReportedFinding& finding) { return std::max<size_t>(1, finding.occurrences); }

// The entries that findings have not used up yet.
class Allowances {
 public:
  // `rule` is the entry's present id.
  void Add(BaselineEntry entry, std::string_view rule, size_t count) {
    entry.rule = rule;
    const std::string key = entry.subject ? entry.Key() : entry.Place();
    by_key_[key].emplace(std::move(entry), count);
  }

  // Uses the smallest entry that will do. The message only tells which of several findings is the
  // new one, as releases reword messages.
  bool Use(const BaselineEntry& found, size_t cases, bool needs_message) {
    for (const std::string& key : {found.Key(), found.Place()}) {
      AcceptedFindings& entries = by_key_[key];
      for (auto each = entries.begin(); each != entries.end(); ++each) {
        auto& [entry, left] = *each;
        if (left < cases || (needs_message && entry.message != found.message) ||
            !entry.Accepts(found)) {
          continue;
        }
        left -= cases;
        if (left == 0) entries.erase(each);
        return true;
      }
    }
    return false;
  }

 private:
  std::unordered_map<std::string, AcceptedFindings> by_key_;
};

// To accept that a file is empty or damaged would pass it from then on with nothing checked.
bool IsUnread(const FileReport& report) { return report.ops == 0 && !report.findings.empty(); }

}  // namespace

Baseline::Baseline(std::string path, bool will_be_saved)
    : path_(std::move(path)), folder_((working_folder_ / path_).lexically_normal().parent_path()) {
  stored_ = Read(will_be_saved);
}

BaselineContents Baseline::Read(bool will_be_saved) const {
  if (std::error_code unreadable; !std::filesystem::exists(path_, unreadable) && !unreadable) {
    if (will_be_saved) return {};
    throw Error(Format("there is no baseline `{}`; --update-baseline makes one", path_));
  }
  const Input input = Input::FromPath(path_);
  const bool is_blank = input.bytes().empty() && !input.too_large();
  return is_blank && will_be_saved ? BaselineContents() : ParseBaseline(input.bytes(), path_);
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

  Allowances allowances;
  for (const auto& [entry, count] : stored->second) {
    if (const Rule* rule = plan.FindRule(entry.rule).rule) allowances.Add(entry, rule->id, count);
  }
  std::vector<ReportedFinding> all = std::exchange(report.findings, {});
  std::vector<size_t> largest_first(all.size());
  std::iota(largest_first.begin(), largest_first.end(), size_t{0});
  std::ranges::stable_sort(largest_first, std::greater(),
                           [&](size_t i) { return all[i].magnitude; });
  std::vector<bool> is_accepted(all.size());
  for (const bool needs_message : {true, false}) {
    for (const size_t i : largest_first) {
      is_accepted[i] = is_accepted[i] ||
                       allowances.Use(BaselineEntry::Of(all[i]), CasesOf(all[i]), needs_message);
    }
  }
  for (size_t i = 0; i < all.size(); ++i) {
    if (!is_accepted[i]) report.findings.push_back(std::move(all[i]));
  }
  report.suppressed += all.size() - report.findings.size();
}

void Baseline::Accept(FileReport& report, const Plan& plan) {
  if (IsUnread(report)) return;
  const std::string key = KeyOf(report.path);
  AcceptedFindings found;
  for (const ReportedFinding& finding : report.findings) {
    found[BaselineEntry::Of(finding)] += CasesOf(finding);
  }
  plans_[key] = &plan;
  // A module's dumps share a key, and each of them may have as many as the worst one had.
  AcceptedFindings& accepted = fresh_[key];
  for (const auto& [entry, count] : found) accepted[entry] = std::max(accepted[entry], count);
  report.suppressed += std::exchange(report.findings, {}).size();
}

std::string Baseline::UpdatedText(std::span<const std::string> checked_paths) {
  stored_ = Read(/*will_be_saved=*/true);
  // So that `--select RULE` can add one rule's findings without losing the others'.
  for (const auto& [key, plan] : plans_) {
    for (const auto& [entry, count] : stored_[key]) {
      if (plan->FindRule(entry.rule).severity == Severity::kOff) fresh_[key][entry] = count;
    }
  }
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
  return BaselineText(fresh_);
}

}  // namespace hlocheck

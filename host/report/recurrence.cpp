#include "host/report/recurrence.h"

#include <utility>

#include "host/support/words.h"

namespace hlocheck {
namespace {

// `f32[2,3]` for `f32[2,3]{1,0}`.
std::string WithoutLayouts(std::string_view text) {
  std::string kept;
  for (size_t at = text.find("]{"); at != std::string_view::npos; at = text.find("]{")) {
    kept += text.substr(0, at + 1);
    const size_t end = text.find('}', at);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return kept.append(text);
}

// Passes renumber ops, move them to other computations and change their layouts.
Identity IdentityAcrossPasses(const ReportedFinding& finding) {
  using Parts = std::initializer_list<std::string_view>;
  const std::string kind =
      Join(Parts{finding.rule->id, SeverityName(finding.severity),
                 finding.occurrences == 0 ? std::string_view(finding.opcode) : ""},
           "\n");
  return {Join(Parts{kind, finding.op, finding.message}, "\n"),
          Join(Parts{kind, UnnumberedMessage(WithoutLayouts(finding.message))}, "\n")};
}

}  // namespace

size_t RepeatTracker::DropRepeats(FileReport& report) {
  std::vector<ReportedFinding> findings = std::exchange(report.findings, {});
  std::vector<Identity> identities;
  identities.reserve(findings.size());
  for (const ReportedFinding& finding : findings) {
    identities.push_back(IdentityAcrossPasses(finding));
  }
  const std::vector<size_t> pairs = PairFindings(identities_, identities);

  std::vector<std::shared_ptr<Recurrence>> recurrences(findings.size());
  for (size_t i = 0; i < findings.size(); ++i) {
    if (pairs[i] == kUnpaired) {
      findings[i].recurrence = recurrences[i] = std::make_shared<Recurrence>();
      report.findings.push_back(std::move(findings[i]));
    } else {
      recurrences[i] = std::move(recurrences_[pairs[i]]);
      ++recurrences[i]->count;
      recurrences[i]->last_path = report.path;
    }
  }
  Restart();
  identities_ = std::move(identities);
  recurrences_ = std::move(recurrences);
  return findings.size() - report.findings.size();
}

void RepeatTracker::Restart() {
  for (const std::shared_ptr<Recurrence>& recurrence : recurrences_) {
    if (recurrence != nullptr) recurrence->is_over = true;
  }
  identities_.clear();
  recurrences_.clear();
}

}  // namespace hlocheck

#include "host/engine/file_report.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/ir/locate.h"
#include "core/ir/origin.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "host/engine/op_finder.h"
#include "host/engine/signature.h"
#include "host/support/escape.h"

namespace hlocheck {
namespace {

// How many bytes of a long line are shown around a spot.
constexpr size_t kShownWidth = 110;
constexpr size_t kLongestMark = 60;
constexpr size_t kLeastAfter = 25;

// Moves a cut back to the start of the UTF-8 character that it would split.
size_t CutAt(std::string_view line, size_t at) {
  at = std::min(at, line.size());
  for (int step = 0; step < 3 && at > 0 && at < line.size() && ContinuesCharacter(line[at]);
       ++step) {
    --at;
  }
  return at;
}

class SpotFinder {
 public:
  explicit SpotFinder(const Module& module) : module_(module) {}

  Spot Find(Span span);

 private:
  uint32_t CharacterAt(uint32_t line, uint32_t column);

  const Module& module_;
  std::optional<LineIndex> lines_;
  // For each line met, where its bytes are that continue a character. One line may have all the
  // findings, so it is scanned only once.
  std::unordered_map<uint32_t, std::vector<uint32_t>> continuations_;
};

uint32_t SpotFinder::CharacterAt(uint32_t line, uint32_t column) {
  const auto [found, is_new] = continuations_.try_emplace(line);
  std::vector<uint32_t>& offsets = found->second;
  const std::string_view unscanned = is_new ? lines_->Line(line) : "";
  for (uint32_t i = 0; i < unscanned.size(); ++i) {
    if (ContinuesCharacter(unscanned[i])) offsets.push_back(i);
  }
  return column - (std::ranges::lower_bound(offsets, column - 1) - offsets.begin());
}

Spot SpotFinder::Find(Span span) {
  if (!module_.is_text) return {};
  if (!lines_) lines_.emplace(module_.input.bytes());
  const auto [number, column] = lines_->Find(span.begin);
  const std::string_view line = lines_->Line(number);
  const size_t begin = std::min<size_t>(column - 1, line.size());
  const size_t end =
      std::max(begin, CutAt(line, begin + std::min<size_t>(span.size(), kLongestMark)));
  const size_t wanted_end = std::min(line.size(), end + kLeastAfter);
  const size_t first = wanted_end > kShownWidth ? CutAt(line, wanted_end - kShownWidth) : 0;
  const size_t last = std::max(end, CutAt(line, first + kShownWidth));
  return {number + module_.lines_before,
          column,
          CharacterAt(number, column),
          std::string(first > 0 ? "..." : "").append(line.substr(first, begin - first)),
          std::string(line.substr(begin, end - begin)),
          std::string(line.substr(end, last - end)).append(last < line.size() ? "..." : "")};
}

void NameOpsInNotes(const Module& module, std::vector<Finding>& findings) {
  const OpFinder finder(module);
  for (Finding& finding : findings) {
    for (Note& note : finding.notes) {
      const OpId op = finder.Find(note.span);
      if (op == kNone) continue;
      // Beside a Python line, a value's number in MLIR says less than its opcode.
      const std::string_view name =
          note.origin.empty() || module.dialect == Dialect::kHlo ? module.OpName(op) : "";
      note.message = Format("`{}` in `{}`: {}", name.empty() ? module.OpSpelling(op) : name,
                            module.EnclosingName(module.ops[op].computation), note.message);
    }
  }
}

ReportedFinding DescribeFinding(const Module& module, Finding& finding) {
  ReportedFinding reported{finding.rule, finding.severity};
  if (finding.op != kNone) {
    reported.op = module.OpName(finding.op);
    const uint16_t code = module.ops[finding.op].opcode;
    reported.opcode =
        code == opcode::kOpaque ? module.OpSpelling(finding.op) : Opcodes()[code].name;
  }
  if (finding.computation != kNone)
    reported.computation = module.EnclosingName(finding.computation);
  reported.message = std::move(finding.message);
  reported.help = std::move(finding.help);
  reported.is_fixable = module.is_text && !finding.edits.empty();
  reported.occurrences = finding.occurrences;
  reported.magnitude = finding.magnitude;
  return reported;
}

void AddPlaces(OriginFinder& origins, SpotFinder& spots, Finding& finding,
               ReportedFinding& reported) {
  reported.spot = spots.Find(finding.span);
  reported.origin = std::move(finding.origin);
  if (reported.origin.empty() && finding.op != kNone) reported.origin = origins.Find(finding.op);
  for (Note& note : finding.notes) {
    reported.notes.push_back(
        {spots.Find(note.span), std::move(note.message), std::move(note.origin)});
  }
}

}  // namespace

FileReport DescribeResult(std::string path, const Module& module, CheckResult result,
                          const Plan& plan) {
  FileReport report{.path = std::move(path),
                    .format = module.dialect == Dialect::kHlo ? "hlo" : "stablehlo",
                    .artifact_version = std::string(module.Text(module.artifact_version)),
                    .ops = module.ops.size(),
                    .modules = {{std::string(module.Text(module.name)),
                                 module.is_text ? module.lines_before + 1 : 0, module.ops.size(),
                                 result.target, std::move(result.tables)}},
                    .unchecked = CountUnchecked(module),
                    .suppressed = result.suppressed,
                    .fail_on = plan.fail_on,
                    .profiles = plan.profile_files,
                    .failure = std::move(result.failure)};
  if (result.findings.empty()) return report;
  if (!module.is_text) NameOpsInNotes(module, result.findings);
  SpotFinder spots(module);
  OriginFinder origins(module);
  report.findings.reserve(result.findings.size());
  for (Finding& finding : result.findings) {
    ReportedFinding& reported = report.findings.emplace_back(DescribeFinding(module, finding));
    if (result.folds_notes && report.IsFoldable(reported)) continue;
    AddPlaces(origins, spots, finding, reported);
    if (finding.op != kNone) reported.signature = SignatureOf(module, finding.op);
  }
  return report;
}

void FileReport::Append(FileReport next) {
  if (modules.empty()) {
    *this = std::move(next);
    return;
  }
  ops += next.ops;
  suppressed += next.suppressed;
  if (failure.empty()) failure = std::move(next.failure);
  for (const UncheckedOps& more : next.unchecked) AddUnchecked(unchecked, more);
  for (ReportedFinding& finding : next.findings) {
    finding.module = modules.size();
    finding.module_name = next.modules.front().name;
    findings.push_back(std::move(finding));
  }
  modules.push_back(std::move(next.modules.front()));
}

void Totals::Add(const FileReport& report) {
  for (const UncheckedOps& more : report.unchecked) AddUnchecked(unchecked, more);
  ++(report.is_skipped ? skipped : report.failure.empty() ? files : failures);
  profiles.insert(report.profiles.begin(), report.profiles.end());
  suppressed += report.suppressed;
  ops += report.ops;
  for (const ReportedFinding& finding : report.findings) {
    ++(finding.severity == Severity::kError     ? errors
       : finding.severity == Severity::kWarning ? warnings
                                                : notes);
    if (finding.is_fixable) ++fixable;
    if (report.Fails(finding)) ++failing_findings;
  }
}

}  // namespace hlocheck

#include <utility>

#include "core/ir/locate.h"
#include "core/support/format.h"
#include "host/engine/abi/edit_import.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/places.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"

namespace hlocheck {
namespace {

thread_local std::string refusal_to_load;

// Layers that are unrolled, and a function with many callers, repeat one mistake. But each op
// needs its own edits, or a fix would take a round for each layer.
bool RepeatsEarlier(Run& run, const hlocheck_finding& reported, const Finding& finding) {
  const Frame* line = reported.edits.count == 0 ? UsersFrame(finding.origin) : nullptr;
  const std::string where = line != nullptr ? Format("{}:{}", line->file, line->line)
                                            : Format("{} {}", finding.op, finding.span.begin);
  return !run.reported_lines.emplace(reported.rule, where).second;
}

void TakeFinding(const hlocheck_module* view, const hlocheck_finding* given) {
  Run& run = Run::Of(view);
  if (given == nullptr) return run.Fail("it reported a null finding");
  const auto reported = CopySized<hlocheck_finding>(given, given->size);
  if (reported.rule >= run.planned.severities.size()) {
    return run.Fail(Format("it reported rule number {}, which it did not declare", reported.rule));
  }
  const std::optional<Location> location = LocateChecked(run, reported.place);
  if (!location) return;

  const PluginRule& rule = run.planned.plugin->rules[reported.rule];
  Finding finding{&rule, run.planned.severities[reported.rule], location->span, location->op,
                  location->computation};
  if (rule.severity == Severity::kError && location->op != kNone) {
    run.MarkError(location->op, finding.severity != Severity::kOff);
  }
  if (finding.severity == Severity::kOff) return;

  finding.origin = OriginOfNode(run, reported.place);
  if (reported.place.kind == HLOCHECK_PLACE_NODE && RepeatsEarlier(run, reported, finding)) return;
  finding.message = FromAbi(reported.message);
  finding.help = FromAbi(reported.help);
  finding.occurrences = reported.occurrences;
  finding.magnitude = reported.magnitude;
  for (const hlocheck_note& note : CopyArray<hlocheck_note>(reported.notes)) {
    const std::optional<Location> other = LocateChecked(run, note.place);
    if (!other) return;
    finding.notes.push_back(
        {other->span, std::string(FromAbi(note.message)), OriginOfNode(run, note.place)});
  }
  finding.edits = ImportEdits(run, reported.edits);
  if (!run.failure.empty()) return;

  for (const std::string_view vaguer : rule.replaces) {
    if (finding.op != kNone) run.session.replaced.push_back({finding.op, vaguer, finding.severity});
  }
  run.session.findings.push_back(std::move(finding));
}

}  // namespace

std::string TakeRefusal() { return std::exchange(refusal_to_load, {}); }

void OfferReporting(hlocheck_host& host) {
  host.report = &TakeFinding;
  host.fail = [](const hlocheck_module* view, hlocheck_string reason) {
    if (view == nullptr) {
      refusal_to_load = FromAbi(reason);
    } else {
      Run::Of(view).Fail(std::string(FromAbi(reason)));
    }
  };
  host.vouch = [](const hlocheck_module* view, uint32_t holds) {
    VouchedOps& vouched = Run::Of(view).vouched;
    holds != 0 ? vouched.Give() : vouched.TakeAllBack();
  };
  host.passed = [](const hlocheck_module* view, OpId op) -> uint32_t {
    Run& run = Run::Of(view);
    return run.Accepts(op, run.module.ops.size(), "op") && !run.HasError(op) &&
           (run.module.ops[op].flags & HLOCHECK_OP_MALFORMED) == 0;
  };
  host.rule_enabled = [](const hlocheck_module* view, uint32_t rule) -> uint32_t {
    Run& run = Run::Of(view);
    return run.Accepts(rule, run.planned.severities.size(), "rule") &&
           run.planned.severities[rule] != Severity::kOff;
  };
}

}  // namespace hlocheck

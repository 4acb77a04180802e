#include "host/tools/blame/blame_report.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/support/format.h"
#include "host/report/json.h"
#include "host/report/terminal.h"
#include "host/report/wording.h"
#include "host/support/words.h"
#include "host/tools/blame/timeline.h"

namespace hlocheck {
namespace {

constexpr int kBlameReportVersion = 1;

class History {
 public:
  explicit History(const std::vector<FileReport>& dumps) : dumps_(dumps), timeline_(Names()) {}

  std::string Text(const TerminalText& terminal) const {
    std::string text;
    for (size_t i = 0; i < dumps_.size(); ++i) {
      const FileReport& dump = dumps_[i];
      if (dump.findings.empty()) continue;
      text +=
          terminal.Bold(Format("{}: new {}", ShownPath(ShortName()), timeline_.CauseOf(i).text));
      text += '\n' + terminal.Remark(i == 0 ? "" : "before: " + dumps_[i - 1].path);
      text += terminal.Remark((i == 0 ? "first dump: " : "after:  ") + dump.path);
      text += terminal.Remark(i == 0 ? "" : "`hlocheck diff` on these two shows all that changed") +
              '\n';
      for (const ReportedFinding& finding : dump.findings) {
        const std::optional<Cause> end = EndOf(i, finding);
        text += terminal.Headline(dump.path, finding);
        text += terminal.Details(dump.path, finding);
        text += terminal.Remark(end ? "gone " + end->text : "still there in the last dump") + '\n';
      }
      if (dump.omitted != 0) text += Format("and {} more (-v lists them)\n\n", dump.omitted);
    }
    return text;
  }

  void Write(JsonWriter& json) const {
    json.BeginObject().Field("module", FullName()).Field("dumps", dumps_.size());
    json.Key("changes").BeginArray();
    for (size_t i = 0; i < dumps_.size(); ++i) {
      if (dumps_[i].findings.empty()) continue;
      const Cause cause = timeline_.CauseOf(i);
      json.BeginObject().FieldOrNull("pass", cause.pass).Field("when", cause.text);
      json.FieldOrNull("before", i == 0 ? std::string() : dumps_[i - 1].path);
      json.Field("after", dumps_[i].path).Key("findings").BeginArray();
      for (const ReportedFinding& finding : dumps_[i].findings) {
        WriteFindingFields(finding, json.BeginObject());
        json.Field("last", dumps_[i + finding.recurrence->count].path).EndObject();
      }
      json.EndArray().EndObject();
    }
    json.EndArray().EndObject();
  }

 private:
  std::vector<DumpName> Names() const {
    std::vector<DumpName> names;
    names.reserve(dumps_.size());
    for (const FileReport& dump : dumps_) names.push_back(ParseDumpName(dump.path).value());
    return names;
  }

  std::string_view FullName() const { return ParseDumpName(dumps_.front().path).value().module; }
  std::string_view ShortName() const { return FileName(FullName()); }

  std::optional<Cause> EndOf(size_t first, const ReportedFinding& finding) const {
    const size_t without = first + finding.recurrence->count + 1;
    return without < dumps_.size() ? std::optional(timeline_.CauseOf(without)) : std::nullopt;
  }

  const std::vector<FileReport>& dumps_;
  Timeline timeline_;
};

}  // namespace

BlameReport::BlameReport(ReportOptions options) : options_(std::move(options)) {
  json_.BeginObject().Field("version", kBlameReportVersion).Key("modules").BeginArray();
}

std::string BlameReport::ModuleText(const std::vector<FileReport>& dumps) {
  if (dumps.empty()) return {};
  ++modules_;
  dumps_ += dumps.size();
  for (const FileReport& dump : dumps) {
    traced_ += dump.findings.size() + dump.omitted;
    for (const auto& [rule, count] : dump.folded_notes) unlisted_notes_ += count;
  }
  if (IsForPeople(options_)) return History(dumps).Text(TerminalText(options_));
  History(dumps).Write(json_);
  return json_.Take();
}

std::string BlameReport::End(std::string_view noun) {
  if (!IsForPeople(options_)) return json_.EndArray().EndObject().Take() + '\n';
  if (options_.verbosity < 0) return {};
  return Format("{} traced through {} of {}{}\n", Counted(traced_, noun), Counted(dumps_, "dump"),
                Counted(modules_, "module"),
                unlisted_notes_ == 0 ? "" : "; -v adds " + Counted(unlisted_notes_, "note"));
}

}  // namespace hlocheck

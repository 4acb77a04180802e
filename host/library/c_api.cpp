// <hlocheck/hlocheck.h>, over the engine and the reports.
#include <hlocheck/hlocheck.h>

#include <deque>
#include <memory>
#include <optional>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/run.h"
#include "host/engine/abi/support.h"
#include "host/engine/engine.h"
#include "host/engine/fix_module.h"
#include "host/report/reporter.h"
#include "host/support/heap.h"
#include "host/support/words.h"
#include "host/tools/diff/comparison_report.h"

using namespace hlocheck;

struct hlocheck_engine {
  std::shared_ptr<Engine> engine;
};

struct hlocheck_file {
  std::string path;
  Modules modules;
  std::optional<Input> whole;  // Of a file that is not simply its one module's bytes.
  std::map<uint32_t, ModuleView> views;
};

struct hlocheck_report {
  std::shared_ptr<Engine> engine;  // Its rules are the engine's.
  FileReport file;
  std::optional<std::string> fixed_text;
  std::optional<diff::Comparison> comparison;
  std::string rendered;
};

namespace {

thread_local std::string last_error;

template <class Work>
auto OrNull(Work work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";
  } catch (const std::exception& error) {
    last_error = error.what();
  }
  return nullptr;
}

template <class Object>
Object& Given(Object* object, std::string_view name) {
  if (object == nullptr) throw Error(Format("the {} is NULL", name));
  return *object;
}

std::vector<std::string> StringsOf(const hlocheck_array& array) {
  std::vector<std::string> strings;
  for (const hlocheck_string& text : CopyArray<hlocheck_string>(array)) {
    strings.emplace_back(FromAbi(text));
  }
  return strings;
}

EngineOptions OptionsOf(const hlocheck_engine_options& given) {
  EngineOptions options{.plugins = {.folders = StringsOf(given.plugin_folders)},
                        .profile = {.config = std::string(FromAbi(given.config)),
                                    .profiles = StringsOf(given.profiles),
                                    .isolated = given.finds_profiles == 0,
                                    .assignments = StringsOf(given.settings)}};
  for (const auto& plugin : CopyArray<hlocheck_embedded_plugin>(given.plugins)) {
    options.plugins.embedded.push_back({std::string(FromAbi(plugin.name)),
                                        &Given(plugin.entry, "entry of a plugin"),
                                        plugin.user_data});
  }
  if (given.log != nullptr) {
    options.log = [given](std::string_view message) { given.log(ToAbi(message), given.log_data); };
  }
  return options;
}

}  // namespace

const char* hlocheck_last_error() { return last_error.c_str(); }

const char* hlocheck_version() { return HLOCHECK_VERSION; }

hlocheck_engine* hlocheck_engine_new(const hlocheck_engine_options* options) {
  return OrNull([&] {
    const auto given =
        CopySized<hlocheck_engine_options>(options, Given(options, "`options`").size);
    return new hlocheck_engine{std::make_shared<Engine>(OptionsOf(given))};
  });
}

void hlocheck_engine_free(hlocheck_engine* engine) { delete engine; }

hlocheck_file* hlocheck_file_new(hlocheck_string bytes, hlocheck_string path) {
  return OrNull([&] {
    auto file = std::make_unique<hlocheck_file>();
    file->path = path.size != 0 ? FromAbi(path) : "<module>";
    PrepareHeap(bytes.size + ExpectedHeapUse(FromAbi(bytes)));
    file->modules = ReadModules(Input::FromBytes(FromAbi(bytes)), file->path);
    if (file->modules.size() > 1 || file->modules.front()->was_compressed) {
      file->whole = Input::FromBytes(FromAbi(bytes));
    }
    return file.release();
  });
}

void hlocheck_file_free(hlocheck_file* file) { delete file; }

const hlocheck_module* hlocheck_file_module(hlocheck_file* file, uint32_t index) {
  return OrNull([&]() -> const hlocheck_module* {
    if (index >= Given(file, "file").modules.size()) throw Error("the file has no more modules");
    return file->views.try_emplace(index, *file->modules[index]).first->second.get();
  });
}

const hlocheck_host* hlocheck_host_table() { return &HostApi(); }

hlocheck_report* hlocheck_engine_check(hlocheck_engine* engine, const hlocheck_file* file) {
  return OrNull([&] {
    const Plan& plan = Given(engine, "engine").engine->PlanFor(Given(file, "file").path);
    FileReport report = CheckModules(file->modules, file->path, plan);
    if (!report.failure.empty()) throw Error(report.failure);
    return new hlocheck_report{engine->engine, std::move(report)};
  });
}

hlocheck_report* hlocheck_engine_fix(hlocheck_engine* engine, const hlocheck_file* file) {
  return OrNull([&] {
    const Plan& plan = Given(engine, "engine").engine->PlanFor(Given(file, "file").path);
    const Input& text = file->whole ? *file->whole : file->modules.front()->input;
    FixedModule fixed = FixModule(file->path, text.View(), {&plan, &plan}, Severity::kError);
    return new hlocheck_report{
        engine->engine, std::move(fixed.remaining),
        fixed.has_errors ? std::nullopt : std::optional(std::string(fixed.revision.text()))};
  });
}

hlocheck_report* hlocheck_engine_diff(hlocheck_engine* engine, const hlocheck_file* before,
                                      const hlocheck_file* after) {
  return OrNull([&] {
    const Plan& plan = Given(engine, "engine").engine->PlanFor(Given(after, "file").path);
    return new hlocheck_report{
        .comparison = diff::Compare(Given(before, "file").modules, after->modules, plan)};
  });
}

void hlocheck_report_free(hlocheck_report* report) { delete report; }

uint32_t hlocheck_report_get(const hlocheck_report* report, uint32_t index,
                             hlocheck_report_finding* out) {
  if (report == nullptr || out == nullptr || index >= report->file.findings.size()) return 0;
  const ReportedFinding& finding = report->file.findings[index];
  const hlocheck_report_finding whole{out->size,
                                      static_cast<uint32_t>(finding.severity),
                                      ToAbi(finding.rule->id),
                                      ToAbi(finding.message),
                                      ToAbi(finding.help),
                                      ToAbi(finding.op),
                                      ToAbi(finding.computation),
                                      finding.spot.line,
                                      finding.spot.column};
  std::memcpy(out, &whole, std::min<size_t>(whole.size, sizeof whole));
  return 1;
}

uint32_t hlocheck_report_passed(const hlocheck_report* report) {
  if (report != nullptr && report->comparison) {
    return report->comparison->is_same() && report->comparison->elided_constants == 0;
  }
  return report != nullptr && std::ranges::none_of(report->file.findings, [&](const auto& finding) {
           return report->file.Fails(finding);
         });
}

hlocheck_string hlocheck_report_fixed_text(const hlocheck_report* report) {
  return report != nullptr && report->fixed_text ? ToAbi(*report->fixed_text) : hlocheck_string{};
}

const char* hlocheck_report_render(hlocheck_report* report, const char* format, uint32_t flags) {
  return OrNull([&] {
    const ReportOptions options{.format = &Given(format, "format"),
                                .color = (flags & HLOCHECK_RENDER_COLOR) != 0,
                                .verbosity = (flags & HLOCHECK_RENDER_NOTES) != 0 ? 1 : 0,
                                .most_findings = 0,
                                .quotes_any_source = (flags & HLOCHECK_RENDER_ANY_SOURCE) != 0};
    if (const auto& comparison = Given(report, "report").comparison) {
      return (report->rendered = diff::ComparisonReport(*comparison, format, options.verbosity > 0))
          .c_str();
    }
    if (const auto known = ReportFormats(); std::ranges::count(known, options.format) == 0) {
      throw Error(Format("the format is one of {}, not `{}`", Join(known, ", "), format));
    }
    FileReport shown = report->file;
    Totals totals;
    totals.Add(shown);
    totals.fixable = 0;  // The summary would name a command.
    Abridge(shown, options);
    const std::unique_ptr<Reporter> reporter = MakeReporter(options);
    report->rendered = reporter->File(shown);
    return report->rendered.append(reporter->End(totals)).c_str();
  });
}

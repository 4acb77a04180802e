#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/formats/read.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/cli/files/overwrite.h"
#include "host/cli/files/replace_file.h"
#include "host/cli/output.h"
#include "host/cli/process/crash_guard.h"
#include "host/cli/process/exit_status.h"
#include "host/engine/runner.h"
#include "host/support/words.h"
#include "host/tools/graph/dot.h"

namespace hlocheck {
namespace {

constexpr size_t kMostNamesakesListed = 4;

std::string_view WithoutSigil(std::string_view name) {
  return name.substr(name.starts_with('%') || name.starts_with('@') ? 1 : 0);
}

// `wanted` is NAME or COMPUTATION/NAME. Regions of one function may share names; the first wins.
OpId OpNamed(const Module& module, std::string_view wanted) {
  const size_t slash = wanted.rfind('/');
  const std::string_view name = WithoutSigil(wanted.substr(slash + 1));
  std::map<std::string_view, OpId> namesakes;  // By computation.
  std::vector<std::string_view> known;
  for (OpId op = 0; op < module.ops.size(); ++op) {
    if (module.OpName(op).empty()) continue;
    known.push_back(module.OpName(op));
    if (known.back() != name) continue;
    const std::string_view computation = module.EnclosingName(module.ops[op].computation);
    if (slash == std::string_view::npos || computation == WithoutSigil(wanted.substr(0, slash))) {
      namesakes.emplace(computation, op);
    }
  }
  if (namesakes.size() == 1) return namesakes.begin()->second;
  if (namesakes.empty())
    throw Error(Format("there is no op `{}`{}", wanted, Suggestion(wanted, known)));
  std::vector<std::string> choices;
  for (const auto& [computation, op] : namesakes) {
    if (choices.size() < kMostNamesakesListed)
      choices.push_back(Format("{}/{}", computation, name));
  }
  throw Error(Format("{} computations have an op `{}`; say which, as in `{}`", namesakes.size(),
                     name, Join(choices, "` or `")));
}

// The op of the worst finding, or else the entry's root.
OpId DefaultCentre(const Module& module, std::span<const Finding> findings) {
  const auto worst = std::ranges::max_element(findings, {}, &Finding::severity);
  if (worst != findings.end()) return worst->op;
  const OpId root = module.entry != kNone ? module.computations[module.entry].root : kNone;
  return root != kNone ? root : static_cast<OpId>(module.ops.size() - 1);
}

// The first that has the op or, if none is named, an error. Else the first of all.
const Module& ModuleToDraw(const Modules& modules, std::string_view wanted, const Plan& plan) {
  const auto is_meant = [&](const std::unique_ptr<Module>& module) {
    if (wanted.empty()) {
      return std::ranges::count(RunPlugins(*module, plan).findings, Severity::kError,
                                &Finding::severity) != 0;
    }
    const std::string_view name = WithoutSigil(wanted.substr(wanted.rfind('/') + 1));
    return std::ranges::any_of(module->value_names,
                               [&](Span span) { return module->Text(span) == name; });
  };
  const auto meant = modules.size() > 1 ? std::ranges::find_if(modules, is_meant) : modules.end();
  return meant != modules.end() ? **meant : *modules.front();
}

void WritePicture(const std::string& dot, const std::string& output) {
  if (output.empty() || output == "-") return Print(dot);
  const bool is_drawn = output.ends_with(".svg") || output.ends_with(".png");
  ReplaceFile(output, is_drawn ? RenderDot(dot, output.substr(output.size() - 3)) : dot);
}

int RunGraph(const Arguments& arguments) {
  if (arguments.operands.size() != 1) throw Error("name one file; see `hlocheck graph --help`");
  const std::string around = arguments.Value("around");
  const unsigned depth = arguments.Number("depth", 2U, 0U, UINT32_MAX);
  const std::string& path = arguments.operands.front();
  RefuseToOverwrite(arguments.Value("output"), std::array{path, arguments.Value("config")});
  Engine engine(arguments.engine());
  const Plan& plan = engine.PlanFor(path);
  const Modules modules = ReadModules(Input::FromPath(path), path);
  const Module* module = &ModuleToDraw(modules, around, plan);
  if (module->ops.empty()) {
    throw Error(Format("`{}` has no op to draw{}", path,
                       module->findings.empty() ? "" : ": " + module->findings.front().message));
  }
  const CrashScene scene(path);
  CheckResult result = RunPlugins(*module, plan);
  if (!result.failure.empty()) throw Error(result.failure);
  const bool shows_notes = arguments.report().verbosity > 0 || plan.fail_on == Severity::kNote;
  std::erase_if(result.findings, [&](const Finding& finding) {
    return finding.op == kNone || (finding.severity == Severity::kNote && !shows_notes);
  });

  std::set<OpId> flagged;
  for (const Finding& finding : result.findings) flagged.insert(finding.op);
  const OpId centre =
      around.empty() ? DefaultCentre(*module, result.findings) : OpNamed(*module, around);
  const Neighbourhood shown(*module, centre, depth, flagged);
  WritePicture(DotText(*module, shown, result.findings), arguments.Value("output"));
  return kExitClean;
}

}  // namespace

Command GraphCommand() {
  return {"graph",
          "Draw an op's neighbourhood",
          &RunGraph,
          {Operand("PATH", "A module, or - for standard input")},
          {{"around", "", "OP", "NAME or COMPUTATION/NAME (default: the worst finding's op)"},
           {"depth", "", "N", "How many edges to go from it (default: 2)"},
           {"output", "o", "FILE", "Write here: SVG or PNG by the name, else DOT"}}};
}

}  // namespace hlocheck

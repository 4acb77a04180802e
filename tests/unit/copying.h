// Holds the readers' copying of repeated ops, and the checks' reuse of verdicts, against the
// result without them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/formats/read.h"
#include "host/engine/runner.h"
#include "tests/unit/module_facts.h"

namespace hlocheck::testing {

inline std::string SpanText(Span span) { return Format("{}-{} ", span.begin, span.end); }

inline std::string PlacesOf(const Module& module, OpId id) {
  const Op& op = module.ops[id];
  const OpSource& source = module.op_sources[id];
  std::string text = Format("op {} with flags {} at ", id, op.flags);
  for (const Span span : {source.whole, source.opcode, source.types, source.origin}) {
    text += SpanText(span);
  }
  for (uint32_t i = 0; module.is_text && i < op.operands.count; ++i) {
    text += SpanText(module.operand_spans[source.first_operand + i]);
  }
  for (uint32_t i = 0; i < op.results.count; ++i) {
    // Where a made-up name stands among such text is of no account.
    const Span name = module.value_names[op.results.first + i];
    text +=
        name.end <= module.input.bytes().size() ? SpanText(name) : std::string(module.Text(name));
    text += module.details->Label(module, op.results.first + i);
  }
  for (const Entry& entry : module.Entries(op.attributes)) text += SpanText(entry.span);
  return text;
}

inline std::vector<std::string> AllThatIsFound(std::string_view text, Repetition repetition,
                                               const Plan& plan) {
  const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text), repetition);
  std::vector<std::string> lines = ModuleFacts(*module).lines;
  for (OpId id = 0; id < module->ops.size(); ++id) lines.push_back(PlacesOf(*module, id));
  const CheckResult verdict = RunPlugins(*module, plan);
  for (const Finding& finding : verdict.findings) {
    lines.push_back(Format("{} {}{}", finding.rule->id, SpanText(finding.span), finding.message));
  }
  lines.push_back(Format("{} suppressed, failure: {}", verdict.suppressed, verdict.failure));
  return lines;
}

// The first difference that copying makes, or nothing.
inline std::string EffectOfCopying(std::string_view text, const Plan& plan) {
  const std::vector<std::string> parsed = AllThatIsFound(text, Repetition::kParse, plan);
  const std::vector<std::string> copied = AllThatIsFound(text, Repetition::kCopy, plan);
  const auto [right, wrong] = std::ranges::mismatch(parsed, copied);
  if (right == parsed.end() && wrong == copied.end()) return {};
  return Format("`{}` should be `{}`", wrong == copied.end() ? "" : *wrong,
                right == parsed.end() ? "" : *right);
}

// Follows each line that defines a value with two that define the same under longer names.
inline std::string WithTwinLines(std::string_view text) {
  std::string twinned;
  for (size_t count = 0; !text.empty(); ++count) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    twinned += line;
    const size_t name = line.find_first_not_of(' ');
    const size_t name_end = line.find_first_of(" :", name);
    const bool is_whole_op = line.ends_with('\n') && line.find(" = ") != std::string_view::npos &&
                             std::ranges::count(line, '{') == std::ranges::count(line, '}');
    if (name == 0 || !is_whole_op || line.substr(name).starts_with("//")) continue;
    const std::string_view rest = line.substr(name).starts_with("ROOT ")
                                      ? line.substr(line.find(" = "))
                                      : line.substr(name_end);
    twinned += Format("  %twin.{0}{1}  %second.twin.of.the.line.{0}{1}", count, rest);
  }
  return twinned;
}

}  // namespace hlocheck::testing

// Values that cross the edge of a decomposition other than as an operand or a result.
#include <optional>
#include <string>
#include <vector>

#include "composite.h"
#include "leak_tracer.h"

namespace hlocheck::composite {
namespace {

const Rule kCapturedValue({
    .name = "captured-value",
    .summary = "A decomposition reads outside values only through its parameters.",
    .explanation = "A back end may swap the composite for a kernel that sees only the operands. "
                   "So nothing in the decomposition, its regions or what it calls may read the "
                   "graph that feeds the composite, or any other computation.",
    .example = "scale {\n"
               "  ROOT twice = f32[4] add(y, y)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  ROOT scaled = f32[4] call(), to_apply=scale, is_composite=true, "
               "frontend_attributes={composite.name=\"acme.scale\"}\n"
               "}",
    .replaces = {"syntax.foreign-value", "fusion.captured-value", "fusion.escaping-value"},
});

const Rule kEscapingValue({
    .name = "escaping-value",
    .summary = "No value of a decomposition is read outside it.",
    .explanation = "A back end may swap the composite for a kernel, and the value is then gone. "
                   "Make it one of the composite's results.",
    .example = "scale {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT twice = f32[4] add(x, x)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  scaled = f32[4] call(y), to_apply=scale, is_composite=true, "
               "frontend_attributes={composite.name=\"acme.scale\"}\n"
               "  ROOT sum = f32[4] add(scaled, twice)\n"
               "}",
    .replaces = {"syntax.foreign-value", "fusion.captured-value", "fusion.escaping-value"},
});

// A StableHLO op need not have a result to be named after.
std::string ReaderText(Op reader) {
  if (reader.name().empty()) return std::string(reader.spelling());
  return Format(reader.module().is_hlo() ? "`{}`" : "`%{}`", reader);
}

std::string HomeText(Value value) {
  const Computation home = FunctionOf(value.computation());
  return home.is_top_level() ? "the module's top level" : Format("`{}`", NameOf(home));
}

std::string CompositeText(Op composite) {
  return NameOf(composite).empty() ? "a composite" : Format("composite `{}`", NameOf(composite));
}

// Shows the first steps from the leaked value to the operand, and sums up the rest.
void NoteFeed(Finding& finding, const Feed& feed) {
  constexpr size_t kMostStepsShown = 3;
  const std::vector<Value>& values = feed.values;
  const size_t steps = values.size() - 1;
  const size_t shown = steps > kMostStepsShown ? kMostStepsShown - 1 : steps;
  for (size_t i = 1; i <= shown; ++i) {
    finding.Note(values[i].place(), "`{}` is made from `{}`", NameOf(values[i]),
                 NameOf(values[i - 1]));
  }
  if (shown < steps) {
    finding.Note(values.back().place(), "`{}` is made from `{}`, in {} steps",
                 NameOf(values.back()), NameOf(values[shown]), steps - shown);
  }
  finding.Note(feed.composite.operand_place(feed.operand), "`{}` is operand {} of the composite",
               NameOf(values.back()), feed.operand);
}

std::string RoleText(Value value, const std::optional<Feed>& feed) {
  if (!feed) return Format("which belongs to {}", HomeText(value));
  return Format("which {} operand {} of the composite",
                feed->values.size() == 1 ? "is" : "produces", feed->operand);
}

void ReportCapture(const ForeignRead& read, LeakTracer& tracer, Context& context) {
  const std::optional<Feed> feed = tracer.FindFeed(read.value);
  const Op composite = feed ? feed->composite : tracer.Enclosing(read.reader.computation());
  const Computation decomposition = DecompositionOf(composite);
  Finding finding =
      context.Report(kCapturedValue, read.place, "{}, in the decomposition of {}, {} `{}`, {}",
                     ReaderText(read.reader), CompositeText(composite), read.verb(),
                     NameOf(read.value), RoleText(read.value, feed));
  finding.Note(read.value.place(), "`{}` is defined in {}", NameOf(read.value),
               HomeText(read.value));
  if (feed) NoteFeed(finding, *feed);
  finding.Note(composite.opcode_place(), "the composite decomposes to `{}`", NameOf(decomposition));
  NoteCalls(finding, tracer.CallsFrom(decomposition));
  if (read.is_control) {
    finding.Help("move the control dependency to the composite");
  } else if (feed && feed->values.size() == 1) {
    const bool is_direct = FunctionOf(read.reader.computation()) == decomposition;
    finding.Help("{} parameter {} of `{}`, which receives it", is_direct ? "read" : "pass down",
                 feed->operand, NameOf(decomposition));
  } else {
    finding.Help("pass it as an operand of the composite, or compute it in the decomposition");
  }
}

void ReportEscape(const ForeignRead& read, Op composite, Context& context) {
  context
      .Report(kEscapingValue, read.place, "{} {} `{}`, which is inside the decomposition of {}",
              ReaderText(read.reader), read.verb(), NameOf(read.value), CompositeText(composite))
      .Note(read.value.place(), "`{}` is defined in {}", NameOf(read.value), HomeText(read.value))
      .Note(composite.opcode_place(), "the composite decomposes to `{}`",
            NameOf(DecompositionOf(composite)))
      .Help(read.is_control ? "name the composite in its place"
                            : "return it from the decomposition and read the composite's result");
}

void ReportLeak(const ForeignRead& read, LeakTracer& tracer, Context& context) {
  const Computation reader = FunctionOf(read.reader.computation());
  const Computation home = FunctionOf(read.value.computation());
  const Op around_reader = tracer.Enclosing(reader);
  const Op around_value = tracer.Enclosing(home);
  if (!around_reader && !around_value) return;
  // Between two helpers of one decomposition, no composite's edge is crossed.
  const bool is_same = around_reader == around_value;
  if (is_same && reader != DecompositionOf(around_reader) &&
      home != DecompositionOf(around_value)) {
    return;
  }
  const bool value_is_inner = around_value && FunctionOf(around_value.computation()) == reader;
  if (!around_reader || value_is_inner || (is_same && home == DecompositionOf(around_value))) {
    ReportEscape(read, around_value, context);
  } else {
    tracer.Focus(read.reader.computation());
    ReportCapture(read, tracer, context);
  }
}

void CheckIsolation(Module module, Context& context) {
  const std::vector<ForeignRead> reads = ForeignReads(module);
  if (reads.empty()) return;
  LeakTracer tracer(module);
  for (const ForeignRead& read : reads) ReportLeak(read, tracer, context);
}

const ModuleCheck kIsolationCheck(kCapturedValue, CheckIsolation);

}  // namespace
}  // namespace hlocheck::composite

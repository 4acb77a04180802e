// Values that cross the edge of a fusion's body other than as an operand or the result.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <string>

#include "owner.h"

namespace hlocheck::fusion {
namespace {

using namespace sdk;

const Rule kEscapingValue({
    .name = "escaping-value",
    .summary = "No fused value is read outside its fusion.",
    .explanation =
        "A fused value never reaches memory. Only the root does, as the fusion's result.",
    .example = "body {\n"
               "  x = f32[4] parameter(0)\n"
               "  ROOT minus = f32[4] negate(x)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  fused = f32[4] fusion(y), kind=kLoop, calls=body\n"
               "  ROOT sum = f32[4] add(fused, minus)\n"
               "}",
    .replaces = {"syntax.foreign-value"},
});

const Rule kCapturedValue({
    .name = "captured-value",
    .summary = "A fusion's body reads outside values only through its parameters.",
    .explanation = "Pass the value as an operand of the fusion, and read the matching parameter.",
    .example = "body {\n"
               "  ROOT minus = f32[4] negate(y)\n"
               "}\n"
               "ENTRY main {\n"
               "  y = f32[4] parameter(0)\n"
               "  ROOT fused = f32[4] fusion(), kind=kLoop, calls=body\n"
               "}",
    .replaces = {"syntax.foreign-value"},
});

void ReportEscape(const ForeignRead& read, Op fusion, Context& context) {
  Finding finding =
      context.Report(kEscapingValue, read.place, "`{}` {} `{}`, which is inside fusion `{}`",
                     read.reader, read.verb(), read.value, fusion);
  finding.Note(read.value.place(), "`{}` is defined in the body `{}`", read.value,
               read.value.computation());
  if (read.is_control || read.value.op() == read.value.computation().root()) {
    finding.Help("name the fusion `{}` in its place", fusion);
  } else {
    finding.Help("return it from the fusion's root and read it from the fusion's result");
  }
}

std::string CaptureHelp(const ForeignRead& read, Op fusion) {
  // Keeps the work for one finding constant.
  constexpr size_t kMostOperandsSearched = 256;
  if (read.is_control) return Format("move the control dependency to `{}`", fusion);
  const size_t count =
      std::min({fusion.operands().size(), read.reader.computation().parameters().size(),
                kMostOperandsSearched});
  for (size_t i = 0; i < count; ++i) {
    if (fusion.operand(i) == read.value) return Format("read parameter {}, which receives it", i);
  }
  return Format("pass it as an operand of `{}` and read the matching parameter", fusion);
}

void ReportCapture(const ForeignRead& read, Op fusion, Context& context) {
  context
      .Report(kCapturedValue, read.place, "`{}` {} `{}`, which is outside fusion `{}`", read.reader,
              read.verb(), read.value, fusion)
      .Note(read.value.place(), "`{}` is defined in `{}`", read.value, read.value.computation())
      .Help("{}", CaptureHelp(read, fusion));
}

void CheckIsolation(Module module, Context& context) {
  const Owners& owners = context.state<Owners>();
  for (const ForeignRead& read : ForeignReads(module)) {
    const Op around_reader = owners.of(read.reader.computation());
    const Op around_value = owners.of(read.value.computation());
    // Between nested fusions, the inner one's edge is the one that is crossed.
    const bool reader_is_inner =
        around_reader && around_reader.computation() == read.value.computation();
    if (around_value && !reader_is_inner) {
      ReportEscape(read, around_value, context);
    } else if (around_reader) {
      ReportCapture(read, around_reader, context);
    }
  }
}

const ModuleCheck kIsolationCheck(kEscapingValue, CheckIsolation);

}  // namespace
}  // namespace hlocheck::fusion

// Instruction names that repeat across an HLO module.
#include <hlocheck/sdk.h>

#include <unordered_map>
#include <utility>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kRepeatedName({
    .name = "repeated-name",
    .severity = Severity::kOff,
    .summary = "No two instructions of a module have one name.",
    .explanation = "Today's XLA renames them as it reads. Older releases reject the module, and "
                   "tools that find an instruction by its name get the wrong one.",
    .example = "helper {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}\n"
               "ENTRY main {\n"
               "  ROOT x = f32[4] parameter(0)\n"
               "}",
});

void CheckNames(Module module, Context& context) {
  if (!module.is_hlo() || !context.enabled(kRepeatedName)) return;
  std::unordered_map<std::string_view, Op> latest(module.ops().size());
  for (const Op op : module.ops()) {
    if (op.is_implicit() || op.name().empty()) continue;
    const Op earlier = std::exchange(latest[op.name()], op);
    // A repeat within one computation is a syntax error.
    if (!earlier || earlier.computation() == op.computation()) continue;
    context
        .Report(kRepeatedName, op.place(), "`{}` is also the name of an instruction in `{}`", op,
                earlier.computation())
        .Note(earlier.place(), "the other `{}` is here", earlier);
  }
}

const ModuleCheck kNameCheck(kRepeatedName, CheckNames);

}  // namespace
}  // namespace hlocheck::structure

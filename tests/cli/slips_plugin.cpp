// A plugin with the slips that `plugin test` is there to find.
#include <hlocheck/sdk.h>

using namespace hlocheck::sdk;

namespace {

const Rule kNamedBad({
    .name = "named-bad",
    .severity = Severity::kWarning,
    .summary = "No negation is called `bad`.",
    .explanation = "It vouches, though ops that are alike can have other names.",
    .example = "bad = f32[] negate(x)",
});

const OpCheck kCheckName(kNamedBad, {"negate"}, [](Op op, Context& context) {
  if (op.name() != "bad") return context.Vouch();
  context.Report(kNamedBad, op.place(), "it is bad");
});

// In a module with no `cholesky`, none of these is ever looked up.
const OpCheck kCheckWords(kNamedBad, {"cholesky"}, [](Op op, Context& context) {
  if (op.is("brodcast"_op, "stablehlo.dot_general"_op) || op.type().element() == "bf61"_element ||
      op.type().element() == "i32"_element || op.attribute("dimenssions"_key) ||
      op.attribute("acme.tile"_key) || op.attribute("acme.tiel"_key) ||
      op.attribute("acme.untested"_key)) {
    context.Report(kNamedBad, op.place(), "it is odd");
  }
});

}  // namespace

HLOCHECK_PLUGIN(.name = "slips", .summary = "Has slips.")

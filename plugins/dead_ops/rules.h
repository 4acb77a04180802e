#pragma once

#include <hlocheck/sdk.h>

namespace dead_ops {

using namespace hlocheck::sdk;

inline const Rule kUnusedOp({
    .name = "unused-op",
    .severity = Severity::kNote,
    .summary = "Every op is needed for a result or an effect.",
    .explanation = "The compiler will drop the op, and whatever only feeds it. That is harmless, "
                   "unless you meant to use its result. `hlocheck fix` removes it.",
    .example = "stray = f32[6] abs(a)\n"
               "ROOT out = f32[6] negate(a)",
});

inline const Rule kUnusedComputation({
    .name = "unused-computation",
    .severity = Severity::kNote,
    .summary = "Every computation and private function can be reached from the entry or a public "
               "function.",
    .explanation = "Nothing can run it, so not even its effects matter. `hlocheck fix` removes it.",
    .example = "forgotten {\n"
               "  ROOT x = f32[] parameter(0)\n"
               "}",
});

inline const Rule kUnusedOutput({
    .name = "unused-output",
    .severity = Severity::kNote,
    .summary = "Every output of a multi-output fusion is read.",
    .explanation =
        "The fusion computes and stores an array for nothing. `hlocheck fix` removes the "
        "output, and the fused ops, parameters and operands that only it needs.",
    .example = "both = (f32[6], f32[6]) fusion(a), kind=kLoop, calls=fused\n"
               "ROOT first = f32[6] get-tuple-element(both), index=0",
});

inline const Rule kEmptyResult({
    .name = "empty-result",
    .severity = Severity::kNote,
    .summary = "No op computes an array that has no elements.",
    .explanation =
        "There is only one such array of each type, and back ends often mishandle ops on "
        "it. `hlocheck fix` replaces the op by a constant, and removes whatever only "
        "feeds it.",
    .example = "none = f32[0] slice(a), slice={[2:2]}",
});

inline const Rule kLostEffect({
    .name = "lost-effect",
    .severity = Severity::kWarning,
    .summary = "A custom call that nothing reads is marked as having an effect, if other calls of "
               "its target are.",
    .explanation = "The compiler drops an unmarked call whose result is not needed, so its effect "
                   "never happens. Mark it, or delete it. `hlocheck fix` keeps it, with all that "
                   "it reads and calls.",
    .example =
        "a = () custom-call(x), custom_call_target=\"log\", custom_call_has_side_effect=true\n"
        "b = () custom-call(y), custom_call_target=\"log\"",
});

inline const Option kKeepTargets({
    .name = "keep-targets",
    .type = OptionType::kStrings,
    .summary = "Custom-call targets that have an effect even where they are not marked so.",
});

}  // namespace dead_ops

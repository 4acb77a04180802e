// The rules that several families of ops report. A rule of one family stands in that family's file.
#pragma once

#include "shape.h"

namespace shape {

inline const Rule kResult({
    .name = "result",
    .summary = "An op declares the shape that its operands and attributes produce.",
    .explanation = "Later passes size their buffers from the declared shape. Change it, or the "
                   "operand or attribute that it follows from.",
    .example = "x = f32[2,3] parameter(0)\nturned = f32[2,3] transpose(x), dimensions={1,0}",
    .replaces = {"syntax.operand-shape"},
});

inline const Rule kOperandCount({
    .name = "operand-count",
    .summary = "An op with a variable number of operands has as many as it needs.",
    .explanation = "The number can follow from a rank, as for the indices of a dynamic slice, or "
                   "from a pairing, as for the inputs and initial values of a reduction.",
    .example = "x = f32[4,4] parameter(0)\ni = s32[] parameter(1)\n"
               "part = f32[2,2] dynamic-slice(x, i), dynamic_slice_sizes={2,2}",
});

inline const Rule kOperand({
    .name = "operand",
    .summary = "Each operand has the rank and the sizes that its op needs.",
    .explanation =
        "No op broadcasts, reshapes or unpacks an operand by itself: add an op that does.",
    .example = "x = f32[4] parameter(0)\ny = f32[5] parameter(1)\nsum = f32[4] add(x, y)",
});

inline const Rule kElementType({
    .name = "element-type",
    .summary = "Each operand has an element type that its op computes on.",
    .explanation =
        "No op converts an operand by itself: add a convert, or use the op that is meant "
        "for that type.",
    .example = "x = s32[4] parameter(0)\nroot = s32[4] sqrt(x)",
});

inline const Rule kDimensionList({
    .name = "dimension-list",
    .summary = "An attribute that names dimensions names existing ones, in the right number.",
    .explanation = "Dimensions count from 0. Most lists may name a dimension only once, and some "
                   "must be in ascending order.",
    .example = "x = f32[2,3] parameter(0)\nflipped = f32[2,3] reverse(x), dimensions={2}",
});

inline const Rule kAttribute({
    .name = "attribute",
    .summary = "A size, index, count or mode in an attribute suits the operands.",
    .explanation = "A slice lies inside its operand, a tuple index inside its tuple, and a group "
                   "count divides what it groups.",
    .example = "x = f32[4] parameter(0)\npart = f32[5] slice(x), slice={[0:5]}",
});

inline const Rule kSignature({
    .name = "signature",
    .summary = "A called computation takes and returns what its caller needs.",
    .explanation = "A call, a loop and a branch pass their operands whole. A reducer, a comparator "
                   "and a mapped computation are given scalars.",
    .example = "callee {\n  ROOT p = f32[5] parameter(0)\n}\nENTRY main {\n"
               "  x = f32[4] parameter(0)\n  ROOT y = f32[5] call(x), to_apply=callee\n}",
});

inline const Rule kLayout({
    .name = "layout",
    .summary = "After layout assignment, a value that is passed on unmoved keeps its layout.",
    .explanation =
        "Tuples, calls, loops and in-place updates share memory with their operands, so "
        "a change of layout takes a copy. Checked when `target.layout-sensitive` is set.",
    .example = "x = f32[2,3]{1,0} parameter(0)\nboxed = (f32[2,3]{0,1}) tuple(x)",
});

inline const Rule kMixedPrecision({
    .name = "mixed-precision",
    .summary = "The floating-point operands of an op have one precision.",
    .explanation =
        "Only dots, convolutions and ops that pass values on may mix them. Add a convert, "
        "or in HLO set `target.mixed-precision` for a back end that mixes them freely.",
    .example = "x = f32[4] parameter(0)\ny = bf16[4] parameter(1)\nsum = f32[4] add(x, y)",
});

inline const Rule kIgnoredResult({
    .name = "ignored-result",
    .severity = Severity::kWarning,
    .summary = "A declared shape that XLA ignores is still the right one.",
    .explanation = "For a few ops, such as send and recv, XLA's parser works out the shape and "
                   "drops the written one unread. The text then misleads people and other tools.",
    .example = "x = f32[4] parameter(0)\nt = token[] after-all()\n"
               "sent = (f32[9], u32[], token[]) send(x, t), channel_id=1",
});

inline const Rule kDoubtfulDimension({
    .name = "doubtful-dimension",
    .severity = Severity::kWarning,
    .summary = "A dimension number that XLA's verifier does not look at still makes sense.",
    .explanation = "The verifier lets a sort have a negative dimension, and a broadcast name one "
                   "twice. The passes after it assume that neither happens.",
    .example = "x = f32[3,3] parameter(0)\nwide = f32[3,3] broadcast(x), dimensions={0,0}",
});

inline const Rule kSpecification({
    .name = "specification",
    .severity = Severity::kWarning,
    .summary = "A StableHLO op also keeps the constraints that the verifier does not check.",
    .explanation = "The verifier passes some ops that have no meaning under the specification. "
                   "They fail later, when shapes are refined or the module is lowered to HLO.",
    .example = "%less = stablehlo.compare LT, %x, %x, SIGNED\n"
               "    : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>",
});

}  // namespace shape

// A plugin that outlines: it finds the ops that JAX writes for a softmax, and puts the composite
// `acme.softmax` in their place, for a back end that has a kernel for it.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace mark_softmax {
namespace {

using namespace hlocheck::sdk;

const Rule kUnmarked({
    .name = "unmarked",
    .severity = Severity::kNote,
    .summary = "A softmax is the composite `acme.softmax`.",
    .explanation = "`hlocheck fix` moves its ops to the composite's decomposition.",
    .example = "shifted = f32[8] subtract(x, maxima)\n"
               "powers = f32[8] exponential(shifted)\n"
               "y = f32[8] divide(powers, sums)",
});

using Dims = std::vector<int64_t>;

// The dimensions that have more than one element.
Dims LongDims(Type type) {
  Dims dims;
  for (size_t i = 0; i < type.rank(); ++i) {
    if (type.dim(i) != 1) dims.push_back(static_cast<int64_t>(i));
  }
  return dims;
}

bool Applies(Computation reducer, Opcode opcode) {
  const Op op = reducer.results().front().op();
  const auto is_parameter = [](Value value) {
    return !value.op() || value.op().is("parameter"_op);
  };
  return op && op.is(opcode) && op.operand(0) != op.operand(1) && is_parameter(op.operand(0)) &&
         is_parameter(op.operand(1));
}

// Matches `exp(x - max(x)) / sum(exp(x - max(x)))` from its end, and gathers the ops.
struct Softmax {
  bool Match(Op divide) {
    ops = {divide};
    const Op exponential = Take(divide.operand(0), "exponential"_op);
    const Op subtract = exponential ? Take(exponential.operand(0), "subtract"_op) : Op();
    if (!subtract || !divide.type().is_static_array()) return false;
    input = subtract.operand(0);
    return TakeReduction(divide.operand(1), exponential.result(), "add"_op, 0) &&
           TakeReduction(subtract.operand(1), input, "maximum"_op, -INFINITY);
  }

  Op Take(Value value, Opcode opcode) {
    const Op op = value.op();
    if (!op || !op.is(opcode) || op.is_implicit() || op.computation() != ops[0].computation())
      return {};
    return ops.emplace_back(op);
  }

  bool TakeConstant(Value value, double number) {
    const size_t count = ops.size();
    if (const Op broadcast = Take(value, "broadcast"_op)) value = broadcast.operand(0);
    const Op constant = Take(value, "constant"_op);
    double element = 0;
    if (constant && constant.type().is_scalar() &&
        constant.attribute("literal"_key).ReadLiteral(std::span(&element, 1)) &&
        element == number) {
      return true;
    }
    ops.resize(count);
    return false;
  }

  // Goes back through broadcasts, and reshapes that only add or drop dimensions of size 1. `along`
  // says where each long dimension of `value` ends up.
  Value TakeSpreading(Value value, Dims& along) {
    while (true) {
      const Dims outer = LongDims(value.type());
      if (const Op broadcast = Take(value, "broadcast"_op)) {
        value = broadcast.operand(0);
        const Ints targets = broadcast.ints("dimensions"_key);
        Dims inner = LongDims(value.type());
        for (int64_t& dim : inner) {
          const size_t index = std::ranges::find(outer, targets[dim]) - outer.begin();
          if (index == outer.size()) return {};
          dim = along[index];
        }
        along = inner;
      } else if (const Op reshape = Take(value, "reshape"_op)) {
        const Type from = reshape.operand(0).type();
        const auto is_as_long = [&](int64_t a, int64_t b) {
          return from.dim(a) == value.type().dim(b);
        };
        if (!std::ranges::equal(LongDims(from), outer, is_as_long)) return {};
        value = reshape.operand(0);
      } else {
        return value;
      }
    }
  }

  // Whether `value` is a reduction of `source` along the axis, spread along it again.
  bool TakeReduction(Value value, Value source, Opcode opcode, double identity) {
    Dims along = LongDims(value.type());
    value = TakeSpreading(value, along);
    if (!value) return false;
    // JAX combines a maximum with its initial value once more.
    if (const Op again = Take(value, opcode)) {
      const size_t other = TakeConstant(again.operand(0), identity) ? 1 : 0;
      if (other == 0 && !TakeConstant(again.operand(1), identity)) return false;
      value = again.operand(other);
    }
    const Op reduce = Take(value, "reduce"_op);
    if (!reduce || reduce.operands().size() != 2 || reduce.operand(0) != source) return false;
    const Ints reduced = reduce.ints("dimensions"_key);
    if (reduced.size() != 1 || reduced[0] != axis.value_or(reduced[0])) return false;
    axis = reduced[0];
    Dims kept = LongDims(source.type());
    std::erase(kept, reduced[0]);
    return along == kept && Applies(reduce.callee(), opcode) &&
           TakeConstant(reduce.operand(1), identity);
  }

  // A gradient reads the exponentials too, which the composite would then have to give as well.
  bool IsReadWithin() const {
    for (const Op op : ops) {
      const Op source = op.is("broadcast"_op) ? op.operand(0).op() : op;
      if (op == ops[0] || (source && source.is("constant"_op))) continue;
      if (op == op.computation().root()) return true;
      for (const Op user : op.result().users()) {
        if (std::ranges::find(ops, user) == ops.end()) return true;
      }
    }
    return false;
  }

  std::vector<Op> ops;
  Value input;
  std::optional<int64_t> axis;
};

void CheckIsMarked(Op divide, Context& context) {
  // Without this, the decomposition would be outlined again in every round.
  for (const Op caller : divide.computation().callers()) {
    if (caller.is("composite"_op, "fusion"_op)) return;
  }
  Softmax softmax;
  if (divide.is_implicit() || !softmax.Match(divide) || softmax.IsReadWithin()) return;
  context.Report(kUnmarked, divide.place(), "`{}` is a softmax of `{}`", divide, softmax.input)
      .Fix(Edit::Outline(softmax.ops,
                         NewOp::Composite("acme.softmax", {softmax.input},
                                          {{Key::Named("axis"), softmax.axis.value_or(0)}}, 1)));
}

const OpCheck kCheck(kUnmarked, {"divide"}, CheckIsMarked);

}  // namespace
}  // namespace mark_softmax

HLOCHECK_PLUGIN(.name = "mark-softmax", .summary = "Marks each softmax as a composite.",
                .needs_abi = HLOCHECK_ABI(1, 1))

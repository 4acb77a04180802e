// A column that meets a vector by accident, and makes a matrix of all pairs.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "../text.h"
#include "../walk.h"
#include "floats.h"

namespace hlocheck::numerics::precision {
namespace {

const Rule kOuterBroadcast({
    .name = "outer-broadcast",
    .severity = Severity::kWarning,
    .summary = "An (N, 1) column does not meet an (N,) vector on its way to a sum.",
    .explanation =
        "Broadcasting makes an (N, N) matrix of them, and a sum or a mean then hides the shape. "
        "Each prediction is compared with every label, so the model learns the labels' mean. Drop "
        "the unit axis, as in `jnp.mean((predictions[:, 0] - labels) ** 2)`. Where all pairs are "
        "meant, write `a[:, None] - b[None, :]` on two vectors. StableHLO keeps that spelling, but "
        "HLO loses it if `a` was a column just before. A plain sum of all products or squared "
        "differences of outputs and labels is reported even so, as it needs no pairs.",
    .example = "predictions = x @ w  # (32, 1)\n"
               "jnp.mean((predictions - labels) ** 2)  # labels is (32,)",
});

// Counted from the end, since `vmap` adds axes at the front. 0 if there is none.
int64_t DimFromEnd(Node node, size_t back) {
  const Ints dims = node.type().dims();
  return back < dims.size() ? dims[dims.size() - 1 - back] : 0;
}

// An operand that was broadcast along one of the last two axes, and varies along the other.
struct Spread {
  Node vector;
  bool is_column = false;
};

Spread SpreadOf(Node operand) {
  constexpr int kMostSteps = 4;
  Node node = operand;
  for (int step = 0; step < kMostSteps && node.is("broadcast"_op, "convert"_op); ++step) {
    const Node input = node.input(0);
    if (node.is("broadcast"_op)) {
      if (!input.type().is_array()) return {};
      const Ints to = node.op().ints("dimensions"_key);
      const auto varies = [&](size_t back) {
        const auto found = std::ranges::find(to, node.type().rank() - 1 - back);
        return found != to.end() && input.type().dim(found - to.begin()) != 1;
      };
      if (node.type().rank() < 2 || (!varies(0) && !varies(1))) return {};
      if (varies(0) != varies(1)) {
        // HLO cannot stretch an axis, so the unit axis was reshaped away just before.
        const bool was_squeezed = node.op().module().is_hlo() &&
                                  input.is("reshape"_op, "bitcast"_op) &&
                                  input.input(0).type().rank() > input.type().rank();
        return {was_squeezed ? input.input(0) : input, varies(1)};
      }
    }
    node = input;
  }
  return {};
}

// An optimizer turns `(x @ w)[:, None]` into `x @ w[:, None]`.
bool TookUnitAxisFromReader(Node dot) {
  return dot.is("dot"_op) && std::ranges::any_of(dot.inputs(), [](Node factor) {
           return factor.is("bitcast"_op) && factor.input(0).type().rank() == 1;
         });
}

// Where a column's unit axis comes from, if nobody added it on purpose with `x[:, None]`.
Node OriginOfUnitAxis(Node column, int64_t size, Context& context) {
  Walk walk(context, column, {}, 128);
  return walk.Each([&](Node node) {
    if (DimFromEnd(node, 0) != 1 || node.type().element_count() < size) return false;
    // HLO transposes a layer's (1, N) result by reshaping it.
    if (node.is("reshape"_op) && node.input(0).is("dot"_op) && DimFromEnd(node.input(0), 1) == 1)
      return true;
    if (node.is_elementwise() || node.is("broadcast"_op, "reshape"_op, "bitcast"_op)) {
      walk.AddInputsOf(node);
      return false;
    }
    return !node.is("constant"_op, "iota"_op) && !TookUnitAxisFromReader(node);
  });
}

// Whether a row was an (N,) vector, rather than made a (1, N) on purpose, as by `x.T`.
bool WasVector(Node row) {
  const Node source = Underlying(row);
  if (row.op() && row.op().module().is_hlo()) {
    // There `x.T` and `x[:, 0]` are both reshapes. Predictions get squeezed, but not labels.
    if (source.is_parameter() && DimFromEnd(source, 0) == 1) return false;
  } else if (row.is("reshape"_op)) {
    return false;
  }
  return DimFromEnd(source, 1) != 1 || source.is("slice"_op, "dynamic-slice"_op);
}

// The arrays that a vector is computed from, element by element.
std::vector<Node> RootsOf(Node vector, int64_t size, Context& context) {
  std::vector<Node> roots;
  Walk walk(context, vector, {}, 128);
  walk.Each([&](Node node) {
    if (node.type().element_count() < size || node.splat()) return false;
    if (node.is_elementwise() ||
        node.is("broadcast"_op, "reshape"_op, "bitcast"_op, "transpose"_op)) {
      walk.AddInputsOf(node);
    } else {
      roots.push_back(node);
    }
    return false;
  });
  return roots;
}

// The same values, or the scores that one layer gives to two batches.
bool AreAlike(Node a, Node b) {
  if (a.Equals(b)) return true;
  return a.is("dot"_op) && b.is("dot"_op) &&
         (match::Same(a.input(0))(b.input(0)) || match::Same(a.input(1))(b.input(1)));
}

// Whether a square array is made of rows and columns alone. A one-hot matrix is meant as one.
bool IsMadeOfVectors(Node square, Context& context) {
  Walk walk(context, square, {}, 256);
  const Node matrix = walk.Each([&](Node node) {
    if (node.splat() || SpreadOf(node).vector) return false;
    if (match::EitherWay("compare"_op, match::Op("iota"_op), match::Any())(node)) return true;
    if (!node.is_elementwise()) return !node.is("broadcast"_op) || DimFromEnd(node.input(0), 1) > 1;
    walk.AddInputsOf(node);
    return false;
  });
  return !matrix && !walk.was_cut();
}

// Whether the pairs are only ever summed. The gradient of a matrix that happens to be square is
// not.
bool IsOnlySummed(Node outer, Context& context) {
  Walk walk(context, outer);
  const Node other_use = walk.Forward([&](const Reader& reader, std::monostate /*state*/) {
    if (!reader.node.is_elementwise() && !IsSquare(reader.node))
      return !reader.node.is("reduce"_op);
    walk.Add(reader.node);
    return false;
  });
  return !other_use && !walk.was_cut();
}

// Whether the op scales by 1 / N^2 or twice that, as the gradient of a mean does.
bool Averages(Node node, double size) {
  for (const Node input : node.inputs()) {
    const double share = std::abs(input.splat().value_or(1)) * size * size;
    if (share > 0 && share <= 2.01) return true;
  }
  return false;
}

// How far the pairs have come on their way to a sum.
struct Pairs {
  size_t axes = 2;          // How many of the last two are left.
  bool is_squared = false;  // A kernel takes the exponential of a square.
  bool is_averaged = false;
  bool is_flat = false;  // The two axes were reshaped into one.
};

// As a layer's gradient does, which sums over the batch.
bool FeedsBatchDot(Node column) {
  return DimFromEnd(column, 0) == 1 && IsReadBy(column, [&](const Reader& reader) {
           if (!reader.node.is("dot"_op) || reader.input != 0) return false;
           const Ints dims = reader.node.op().ints("lhs_contracting_dims"_key);
           return dims.size() == 1 && static_cast<size_t>(dims[0]) + 2 == column.type().rank();
         });
}

// The reduce that leaves neither axis. `grad` drops that one, but sums the pairs back into the
// shape of the column or of the row.
Node FindWholeSum(Node outer, Context& context) {
  const auto size = static_cast<double>(DimFromEnd(outer, 0));
  Walk<Pairs> walk(context, outer, {.is_averaged = Averages(outer, size)});
  return walk.Forward([&](const Reader& reader, Pairs state) {
    const Node node = reader.node;
    const Node read = node.input(reader.input);
    if (node.is("reduce"_op) && CombinesWith(node, "add"_op)) {
      const auto first = static_cast<int64_t>(read.type().rank() - state.axes);
      state.axes -= std::ranges::count_if(node.op().ints("dimensions"_key),
                                          [&](int64_t dim) { return dim >= first; });
      if (state.axes == 0) return true;
    } else if (node.is("reshape"_op, "bitcast"_op) && state.axes == 2) {
      if (static_cast<double>(DimFromEnd(node, 0)) != size * size) return false;
      state.axes = 1;
      state.is_flat = true;
    } else if (node.is("reshape"_op, "bitcast"_op)) {
      // In HLO, `keepdims` is a reshape too.
      return read.is("reduce"_op) && node.type().rank() > read.type().rank() &&
             (state.is_averaged || context.module().is_stablehlo() || FeedsBatchDot(node)) &&
             IsOnlySummed(outer, context);
    } else if (!node.is_elementwise() && !node.is("chlo.square"_op)) {
      return false;
    } else if (state.axes == 1 && !state.is_flat) {
      // `mean(-1).mean()`, but not a function of each row's sum.
      if (!node.is("convert"_op) &&
          !(node.is("divide"_op, "multiply"_op) && OtherInput(reader).splat())) {
        return false;
      }
    } else {
      if (node.is("exponential"_op) && state.is_squared) return false;
      // Fourier features, or a layer with one input and as many units as the batch has rows.
      if (node.is("sine"_op, "cosine"_op, "tanh"_op) && outer.is("multiply"_op)) return false;
      for (const Node input : node.inputs()) {
        if (!walk.Met(input) && !IsMadeOfVectors(input, context)) return false;
      }
      state.is_averaged = state.is_averaged || Averages(node, size);
      state.is_squared = state.is_squared || node.is("abs"_op) || IsSquare(node);
    }
    walk.Add(node, state);
    return false;
  });
}

// `keepdims=True` looks just like `[:, None]`. But nobody wants the accuracy or the squared error
// over all pairs of predictions and labels.
Node KeptReduce(Node outer, Node column, Node row) {
  const Node reduce = Underlying(column);
  if (!reduce.is("reduce"_op) || Underlying(row).is("reduce"_op)) return {};
  if (outer.is("compare"_op)) return reduce.index() == 1 ? reduce : Node();
  const bool is_error = outer.is("subtract"_op) && Underlying(row).is_parameter() &&
                        IsReadBy(outer, [](const Reader& reader) { return IsSquare(reader.node); });
  return is_error ? reduce : Node();
}

// Whether nothing reads the pairs but a sum of them all.
bool IsSummedAtOnce(Node pairs) {
  return !pairs.readers().empty() && !IsReadBy(pairs, [](const Reader& reader) {
    return !reader.node.is("reduce"_op) || reader.node.element_count() != 1;
  });
}

// A plain sum of all products, or of all squared differences, follows from sums of the two vectors.
// So between a model's output and an argument the pairs are a mistake, even after `[:, None]`.
bool ArePairsPointless(Node outer, Node column, Node row, Context& context) {
  const auto is_summed_square = [](const Reader& reader) {
    return IsSquare(reader.node) && IsSummedAtOnce(reader.node);
  };
  if (outer.is("multiply"_op) ? !IsSummedAtOnce(outer)
                              : !outer.is("subtract"_op) || !IsReadBy(outer, is_summed_square)) {
    return false;
  }
  const auto is_output = [&](Node vector) {
    return std::ranges::any_of(RootsOf(vector, DimFromEnd(outer, 0), context), [](Node root) {
      return root.is("dot"_op, "reduce"_op, "gather"_op) && root.type().is_float();
    });
  };
  return (Underlying(column).is_parameter() && is_output(row)) ||
         (Underlying(row).is_parameter() && is_output(column));
}

// `grad` of a product's sum leaves only one of the column and the row, times a constant.
struct Meeting {
  Node outer;
  Node column;
  Node row;
};

struct Meetings : std::vector<Meeting> {};

void CollectMeetings(Op op, Context& context) {
  const Type type = op.type();
  const size_t rank = type.rank();
  if (!type.is_static_array() || rank < 2 || type.dim(rank - 1) < 2 ||
      type.dim(rank - 1) != type.dim(rank - 2)) {
    return context.Vouch();
  }
  // An ordering of all pairs is a rank statistic.
  if (op.is("compare"_op) && op.string("direction"_key) != "EQ" &&
      op.string("direction"_key) != "NE") {
    return context.Vouch();
  }
  const auto may_be_spread = [](Value operand) {
    return !IsComputedHere(operand) && Underlying(operand).type().element_count() != 1;
  };
  if (!std::ranges::any_of(op.operands(), may_be_spread)) return;
  ForEachNode(op, [&](Node outer) {
    Meeting meeting{outer, {}, {}};
    for (const Node input : outer.inputs()) {
      const Spread spread = SpreadOf(input);
      if (spread.vector && !input.splat())
        (spread.is_column ? meeting.column : meeting.row) = spread.vector;
    }
    const bool is_scaled = match::EitherWay("multiply"_op, match::Splat(), match::Any())(outer);
    if (is_scaled ? meeting.column || meeting.row : meeting.column && meeting.row)
      context.state<Meetings>().push_back(meeting);
  });
}

void ReportMeeting(Node outer, Node origin, Node sum, Context& context) {
  const auto size = static_cast<double>(DimFromEnd(outer, 0));
  Finding finding = context.Report(
      kOuterBroadcast, outer.place(),
      "a ({}, 1) column meets a ({},) vector, so this makes all {} pairs instead of {}",
      DimFromEnd(outer, 0), DimFromEnd(outer, 0), CountText(size * size), CountText(size));
  if (origin) finding.Note(origin.place(), "the column gets its unit axis here");
  finding
      .Note((sum.is("reduce"_op) ? sum : sum.input(0)).place(),
            "the pairs are summed here, which hides their shape")
      .Help("drop the unit axis with `column[:, 0]`");
}

// Whether the row is positions, or comes from where the column does.
bool ArePairedOnPurpose(Node column, Node row, int64_t size, Context& context) {
  const std::vector<Node> column_roots = RootsOf(column, size, context);
  return std::ranges::all_of(RootsOf(row, size, context), [&](Node root) {
    return root.is("iota"_op) ||
           std::ranges::any_of(column_roots, [&](Node other) { return AreAlike(root, other); });
  });
}

bool SumsLastAxis(const Reader& reader) {
  const Node node = reader.node;
  if (!node.is("reduce"_op)) return false;
  const Ints dims = node.op().ints("dimensions"_key);
  return dims.size() == 1 && static_cast<size_t>(dims[0]) + 1 == node.input(0).type().rank();
}

// A vector that is summed along itself, into the gradient of the one that it met.
bool CheckHalfMeeting(const Meeting& meeting, Context& context) {
  const auto& [outer, column, row] = meeting;
  const Node origin = column ? OriginOfUnitAxis(column, DimFromEnd(outer, 0), context) : Node();
  if (column ? !origin : !WasVector(row)) return false;
  const Node gradient = FindWholeSum(outer, context);
  if (!gradient || gradient.is("reduce"_op) || DimFromEnd(gradient, column ? 1 : 0) != 1)
    return false;
  // A Kronecker product stretches more axes than one.
  if (gradient.input(0).op().ints("dimensions"_key).size() != 1) return false;
  // The gradient of `x[:, None]` sums the unit axis away again.
  if (row && IsReadBy(gradient, SumsLastAxis)) return false;
  ReportMeeting(outer, origin, gradient, context);
  return true;
}

void CheckMeetings(Module /*module*/, Context& context) {
  const Meetings& meetings = context.state<Meetings>();
  // A program that pairs a vector with itself means pairs wherever else it uses that vector.
  std::unordered_set<uint64_t> paired;
  // Where a column and a row of some size meet, half a meeting is only that one's gradient.
  std::unordered_set<int64_t> sizes_seen;
  for (const auto& [outer, column, row] : meetings) {
    if (!column || !row) continue;
    sizes_seen.insert(DimFromEnd(outer, 0));
    if (match::Same(column)(row)) paired.insert(Underlying(row).value_number());
  }
  const auto is_paired = [&](Node node) {
    return paired.contains(Underlying(node).value_number());
  };

  std::unordered_set<uint64_t> reported;
  for (const Meeting& meeting : meetings) {
    const auto& [outer, column, row] = meeting;
    const int64_t size = DimFromEnd(outer, 0);
    if (!column || !row) {
      if (!sizes_seen.contains(size) && CheckHalfMeeting(meeting, context)) sizes_seen.insert(size);
      continue;
    }
    Node origin = OriginOfUnitAxis(column, size, context);
    if (!origin) origin = KeptReduce(outer, column, row);
    if (!origin && ArePairsPointless(outer, column, row, context)) origin = column;
    if (!origin || !WasVector(row) || is_paired(row) || is_paired(column) ||
        ArePairedOnPurpose(column, row, size, context)) {
      continue;
    }
    const Node sum = FindWholeSum(outer, context);
    if (sum && reported.insert(origin.value_number()).second)
      ReportMeeting(outer, origin, sum, context);
  }
}

const OpCheck kMeetingCheck(kOuterBroadcast,
                            {"add", "subtract", "multiply", "divide", "compare", "select", "and",
                             "xor"},
                            CollectMeetings);
const ModuleCheck kMeetingsCheck(kOuterBroadcast, CheckMeetings);

}  // namespace
}  // namespace hlocheck::numerics::precision

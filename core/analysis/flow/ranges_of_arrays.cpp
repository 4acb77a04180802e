// The intervals of ops that move or reduce the elements of arrays.
#include <algorithm>

#include "core/analysis/flow/ranges.h"

namespace hlocheck::flow {
namespace {

// `to` gives, for each dimension, the variables that stand for it now.
template <class To>
Interval WithDimensions(Interval interval, size_t rank, To to) {
  for (Variables* variables : {&interval.rises, &interval.falls}) {
    Variables moved = *variables & ~kDimensionVariables;
    for (size_t dim = 0; dim < rank; ++dim)
      moved |= (*variables & DimensionVariable(dim)) != 0 ? to(dim) : 0;
    *variables = moved;
  }
  return interval;
}

// The same elements, in any order.
Interval Shuffled(Interval interval) {
  if ((interval.variables() & kDimensionVariables) == 0) return interval;
  interval.rises |= kDimensionVariables;
  interval.falls |= kDimensionVariables;
  return interval;
}

std::vector<size_t> LongDimensions(std::span<const int64_t> dims) {
  std::vector<size_t> found;
  for (size_t dim = 0; dim < dims.size(); ++dim) {
    if (dims[dim] != 1) found.push_back(dim);
  }
  return found;
}

// Of an array whose elements are all known.
Interval Spanned(std::span<const Wide> elements, std::span<const int64_t> dims) {
  if (elements.empty()) return {};
  const auto [low, high] = std::ranges::minmax(elements);
  Interval interval{low, high, true, true};
  size_t block = elements.size();
  for (const size_t dim : LongDimensions(dims)) {
    const size_t stride = block / dims[dim];
    for (size_t first = 0; first < elements.size(); first += block) {
      for (size_t i = first + stride; i < first + block; ++i) {
        if (elements[i] > elements[i - stride]) interval.rises |= DimensionVariable(dim);
        if (elements[i] < elements[i - stride]) interval.falls |= DimensionVariable(dim);
      }
    }
    block = stride;
  }
  return interval;
}

}  // namespace

Interval Ranges::Evaluated(NodeId node, const IntegerType& type) {
  const std::span<const int64_t> elements = elements_.Of(node);
  std::vector<Wide> numbers(elements.size());
  std::ranges::transform(elements, numbers.begin(), [&](int64_t bits) { return type.Wrap(bits); });
  return Spanned(numbers, graph_.DimsOf(node));
}

Interval Ranges::Moved(NodeId node) {
  const Interval source = InputOf(node, 0);
  if ((source.variables() & kDimensionVariables) == 0) return source;
  const std::span<const int64_t> from = graph_.DimsOf(graph_.Input(node, 0));
  const std::span<const int64_t> to = graph_.DimsOf(node);
  const std::span<const int64_t> listed = graph_.AttributeOf(node, key::kDimensions).ints();
  const uint16_t code = PlainOpcode(graph_, node);
  if (code == opcode::kBroadcast && listed.size() == from.size()) {
    return WithDimensions(source, from.size(), [&](size_t dim) {
      return from[dim] == 1 ? 0 : DimensionVariable(listed[dim]);
    });
  }
  if (code == opcode::kTranspose) {
    return WithDimensions(source, from.size(), [&](size_t dim) {
      return DimensionVariable(std::ranges::find(listed, dim) - listed.begin());
    });
  }
  if (code == opcode::kReshape) {
    const std::vector<size_t> before = LongDimensions(from);
    const std::vector<size_t> after = LongDimensions(to);
    if (!std::ranges::equal(before, after, [&](size_t a, size_t b) { return from[a] == to[b]; }))
      return Shuffled(source);
    return WithDimensions(source, from.size(), [&](size_t dim) {
      return from[dim] == 1
                 ? 0
                 : DimensionVariable(after[std::ranges::find(before, dim) - before.begin()]);
    });
  }
  if (code == opcode::kReverse) return Shuffled(source);
  if (code == opcode::kSlice) return Sliced(node);
  return code == opcode::kDynamicSlice ? Scanned(node) : source.Loose();
}

Interval Ranges::Sliced(NodeId slice) {
  const NodeId input = graph_.Input(slice, 0);
  const Interval source = InputOf(slice, 0);
  const std::span<const int64_t> from = graph_.DimsOf(input);
  const std::span<const int64_t> to = graph_.DimsOf(slice);
  if (from.size() != to.size()) return source.Loose();
  for (size_t dim = 0; dim < from.size(); ++dim) {
    if (from[dim] != to[dim] && (source.variables() & DimensionVariable(dim)) != 0)
      return source.Loose();
  }
  return source;
}

// A `scan` takes one row on each trip, and so meets them all.
Interval Ranges::Scanned(NodeId slice) {
  const Interval source = InputOf(slice, 0);
  const std::span<const int64_t> from = graph_.DimsOf(graph_.Input(slice, 0));
  const std::span<const int64_t> to = graph_.DimsOf(slice);
  const Interval row = InputOf(slice, 1);
  if (from.empty() || from.size() != to.size() || from.size() > kFirstLoopBit || to[0] != 1 ||
      !std::ranges::equal(from.subspan(1), to.subspan(1)) || !row.is_reached() || row.low != 0 ||
      row.high != from[0] - 1 || (row.variables() & source.variables()) != 0 ||
      (row.variables() & kDimensionVariables) != 0 || !HasNoGaps(graph_.Input(slice, 1))) {
    return source.Loose();
  }
  Interval rows = WithDimensions(source, from.size(), [&](size_t dim) {
    return dim == 0 ? row.variables() : DimensionVariable(dim);
  });
  if (row.falls != 0) {
    rows.rises |= rows.variables() & row.variables();
    rows.falls |= rows.variables() & row.variables();
  }
  return rows;
}

// The order may depend on anything, and so differ on each trip of each loop around it.
Interval Ranges::Sorted(NodeId node) {
  Interval sorted = Shuffled(InputOf(node, graph_[node].index));
  if ((sorted.variables() & kDimensionVariables) == 0) return sorted;
  for (int depth = 1; depth <= graph_.instances[graph_[node].instance].loop_depth; ++depth) {
    sorted.rises |= LoopVariable(depth);
    sorted.falls |= LoopVariable(depth);
  }
  return sorted;
}

Interval Ranges::Summed(NodeId node) {
  const NodeId input = graph_.Input(node, 0);
  const Interval term = InputOf(node, 0).Loose();
  const Interval initial = InputOf(node, 1);
  const Type& from = graph_.TypeOf(input);
  const int64_t results = graph_.TypeOf(node).element_count;
  // The initial value may be added any number of times.
  if (initial.low != 0 || initial.high != 0 || from.dynamic_dims != 0 || results <= 0) return {};
  if (!term.is_single() && FactOf(input).is_closed) {
    const Interval exact = Spanned(elements_.Sums(node), graph_.DimsOf(node));
    if (exact.is_reached()) return exact;
  }
  if (graph_[node].opcode == opcode::kReduce)
    return from.element_count >= 0 ? Product(term, Interval::Exactly(from.element_count / results))
                                   : Interval();
  const std::optional<size_t> along = PrefixDimension(graph_, node);
  if (!along) return {};
  return Product(term, {1, graph_.DimsOf(node)[*along], true, true, DimensionVariable(*along)});
}

// Of a `reduce` that keeps one of two candidates at each step, as `argmax` does.
Interval Ranges::Chosen(NodeId node) {
  const Module& module = graph_.module;
  const Op& op = module.ops[graph_[node].op];
  if (op.callees.count != 1) return {};
  const Computation& reducer = module.computations[module.Ids(op.callees)[0]];
  const size_t arrays = op.operands.count / 2;
  const size_t index = graph_[node].index;
  std::span<const ValueId> results = module.Ids(reducer.results);
  if (const OpId root = results.size() == 1 ? module.values[results[0]].op : kNone;
      root != kNone && module.ops[root].opcode == opcode::kTuple) {
    results = module.Ids(module.ops[root].operands);
  }
  const std::span<const ValueId> parameters = module.Ids(reducer.parameters);
  if (index >= arrays || results.size() != arrays || parameters.size() != 2 * arrays) return {};
  const OpId choice = module.values[results[index]].op;
  if (choice == kNone || module.ops[choice].opcode != opcode::kSelect) return {};
  for (const size_t arm : {1, 2}) {
    const ValueId value = graph_.Operand(choice, arm);
    if (value != parameters[index] && value != parameters[arrays + index]) return {};
  }
  return Either(InputOf(node, index), InputOf(node, arrays + index));
}

Interval Ranges::Reduced(NodeId node) {
  if (graph_.ElementOf(node) != graph_.ElementOf(graph_.Input(node, graph_[node].index))) return {};
  const uint16_t code = ReducerOf(graph_, node);
  const bool is_bool = graph_.module.elements[graph_.ElementOf(node)].kind == HLOCHECK_ELEMENT_BOOL;
  if (code == opcode::kOpaque) return Chosen(node);
  if (code == opcode::kAdd && !is_bool) return Summed(node);
  const bool picks_one = code == opcode::kMaximum || code == opcode::kMinimum ||
                         (is_bool && (code == opcode::kAnd || code == opcode::kOr));
  return picks_one ? Either(InputOf(node, 0), InputOf(node, 1)) : Interval();
}

}  // namespace hlocheck::flow

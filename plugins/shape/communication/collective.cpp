// Collectives that combine or exchange arrays within groups of devices.
#include <algorithm>

#include "../guards/family.h"
#include "devices.h"
#include "pairing.h"
#include "tensor_collective.h"

namespace shape {
namespace {

// The results of a collective, each with dimensions of its own.
class Results {
 public:
  // Lasts until the next call.
  static Results& Begin(const CheckedOp& op) {
    Results& results = op.context().state<Results>();
    size_t total_rank = 0;
    for (size_t i = 0; i < op.input_count(); ++i) total_rank += op.input(i).rank();
    results.shapes_.clear();
    results.sizes_.clear();
    results.sizes_.reserve(total_rank);
    return results;
  }

  // Takes an array of the next operand's rank.
  void Add(const Shape& array) {
    sizes_.insert(sizes_.end(), array.dims().begin(), array.dims().end());
    shapes_.push_back(
        Shape::Array(array.element(), Ints(sizes_).last(array.rank()), array.dynamic_dims()));
  }
  Shape shape() const { return shapes_.size() == 1 ? shapes_[0] : Shape::Tuple(shapes_); }

 private:
  std::vector<Shape> shapes_;
  std::vector<int64_t> sizes_;
};

// The size along `dim` of the first array in `declared`, or 0.
int64_t DeclaredSize(Shape declared, size_t dim) {
  if (declared.member_count() != 0) declared = declared.member(0);
  return dim < declared.rank() ? declared.dim(dim) : 0;
}

// Into how many parts an op cuts a dimension.
struct Parts {
  // Groups of one device are XLA's way of saying that the devices are not known yet. Then the
  // declared result tells, as it does where the groups are wrong.
  static Parts Of(GroupSize group_size, int64_t whole, int64_t part) {
    const int64_t size = group_size.value_or(1);
    if (size != 1) return {size, true};
    return {whole > 0 && part > 0 ? (whole - 1) / part + 1 : 1, false};
  }

  // Adds to the latest fault.
  bool Explain(const CheckedOp& op) const {
    if (is_group_size) NoteGroupSize(op, count);
    return false;
  }

  int64_t count;
  bool is_group_size;
};

// The dimension that the op works along exists in each operand, and is not empty in the first.
bool RequireAxis(const CheckedOp& op, const IntList& along) {
  if (!RequireOperandsFrom(op, 1) || !RequireArrays(op) || !RequireOneEntry(op, along))
    return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!RequireInRange(op, along, op.input(i))) return false;
  }
  return RequireFilledAxis(op, op.input(0), along[0]);
}

bool RequireDivisible(const CheckedOp& op, const Operand& input, size_t dim, const Parts& parts) {
  return RequireEqualParts(op, input, dim, parts.count) || parts.Explain(op);
}

bool CheckAllGather(const CheckedOp& op) {
  const GroupSize group_size = CheckDevices(op);
  if (op.is_stablehlo()) return CheckTensorAllGather(op, group_size);
  const IntList along = op.list("dimensions"_key);
  if (!RequireAxis(op, along)) return false;
  const size_t dim = along[0];
  const bool is_start = op.is("all-gather-start"_op);
  const bool has_inputs = is_start && op.declared().member_count() > 1;
  const int64_t whole = DeclaredSize(has_inputs ? op.declared().member(1) : op.declared(), dim);
  const Parts parts = Parts::Of(group_size, whole, op.input(0).dim(dim));

  Results& results = Results::Begin(op);
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    const Wide size = Wide{input.dim(dim)} * parts.count;
    if (size > INT64_MAX) {
      return op.Fail(kOperand, input, "{} parts of `{}` are more than a dimension can hold",
                     parts.count, input);
    }
    Dims dims(input);
    if (input.dim(dim) != kUnbounded) dims.Set(dim, static_cast<int64_t>(size));
    results.Add(dims.Of(input.element()));
  }
  const Shape in_flight[] = {PayloadOf(op), results.shape()};
  return op.Produces(is_start ? Shape::Tuple(in_flight) : results.shape()) || parts.Explain(op);
}

// XLA's verifier never looks at it. One reducer of two scalars serves all the operands.
void DoubtReducer(const CheckedOp& op) {
  if (op.input_count() == 0 || !op.callee().root().passed()) return;
  const Callee reducer(op, 0, "reducer");
  const size_t count = op.callee().parameters().size();
  if (count == 2 * op.input_count() && count != 2) return;
  const Shape element = Shape::Array(op.input(0).element());
  const auto fits = [&](const Shape& shape) {
    return op.Match(shape, element, kCompatible | kAnyPrecision);
  };
  if (count == 2 && fits(reducer.parameter(0)) && fits(reducer.parameter(1)) &&
      fits(reducer.result())) {
    return;
  }
  op.Fail(kDoubtfulCommunication, op.opcode_place(), "{} does not make one `{}` of two", reducer,
          element)
      .Note(op.callee().place(), "`{}` is defined here", op.callee());
}

bool CheckAllReduce(const CheckedOp& op) {
  CheckDevices(op);
  if (op.is_stablehlo()) return CheckTensorAllReduce(op);
  if (!RequireArrays(op) || !op.Produces(PayloadOf(op))) return false;
  DoubtReducer(op);
  return true;
}

bool CheckReduceScatter(const CheckedOp& op) {
  const GroupSize group_size = CheckDevices(op);
  if (op.is_stablehlo()) return CheckTensorReduceScatter(op, group_size);
  const IntList along = op.list("dimensions"_key);
  if (!RequireAxis(op, along)) return false;
  const size_t dim = along[0];
  const int64_t whole = op.input(0).dim(dim);
  const int64_t part = DeclaredSize(op.declared(), dim);
  const Parts parts = Parts::Of(group_size, whole, part);
  // XLA leaves the size of a bounded dimension open, as long as it implies the number of parts.
  const bool implies_parts = whole == kUnbounded || Parts::Of({}, whole, part).count == parts.count;

  Results& results = Results::Begin(op);
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    if (!RequireDivisible(op, input, dim, parts)) return false;
    Dims dims(input);
    const bool is_open = input.dim(dim) == kUnbounded || (input.is_dynamic(dim) && implies_parts);
    dims.Set(dim, is_open ? kUnbounded : input.dim(dim) / parts.count, input.is_dynamic(dim));
    results.Add(dims.Of(input.element()));
  }
  if (!op.Produces(results.shape())) return parts.Explain(op);
  DoubtReducer(op);
  return true;
}

// An op that splits one array along a dimension, and joins what it gets along the same one.
bool CheckArrayAllToAll(const CheckedOp& op, const IntList& along, GroupSize size) {
  if (!RequireOperandCount(op, 1, "with `dimensions` it splits one array")) return false;
  const Operand input = op.input(0);
  if (!RequireArray(op, input) || !RequireOneEntry(op, along) ||
      !RequireInRange(op, along, input)) {
    return false;
  }
  for (size_t i = 0; i < input.rank(); ++i) {
    if (!input.is_dynamic(i) || input.dim(i) == kUnbounded) continue;
    return op.Fail(kOperand, input, "{} cannot split an array with a bounded dimension, but {}", op,
                   input.described());
  }
  return RequireDivisible(op, input, along[0], {size.value_or(1), true}) && op.Produces(input);
}

// XLA compares these operands' layouts on every target.
bool RequireIdentical(const CheckedOp& op, const Operand& a, const Operand& b, Leeway leeway) {
  if (op.Match(a, b, leeway)) return true;
  const Difference difference = op.Locate(a, b, leeway);
  return op.Fail(kOperand, b,
                 "{} needs `{}` and `{}` to have one shape, but they are `{}` and `{}`", op,
                 a.name(), b.name(), difference.left_text(), difference.right_text());
}

bool CheckAllToAll(const CheckedOp& op) {
  const GroupSize size = CheckDevices(op);
  if (op.is_stablehlo()) return CheckTensorAllToAll(op, size);
  if (op.attribute("dimensions"_key))
    return CheckArrayAllToAll(op, op.list("dimensions"_key), size);
  if (size && !RequireOperandCount(op, *size, "one for each device of a group")) {
    NoteGroupSize(op, *size);
    return op.fault().Help("to split one array among the devices, give `dimensions`");
  }
  for (size_t i = 1; i < op.input_count(); ++i) {
    if (!RequireIdentical(op, op.input(0), op.input(i), kAnyMemorySpace)) return false;
  }
  return op.Produces(op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); }));
}

// The operands are the input, the output, and the offsets and sizes of the parts of each.
bool CheckRaggedAllToAll(const CheckedOp& op) {
  CheckDevices(op);
  const Operand offsets = op.input(2);
  if (offsets.rank() != 1 && offsets.rank() != 2) {
    return op.Fail(kOperand, offsets, "{} needs offsets and sizes of rank 1 or 2, but {}", op,
                   offsets.described());
  }
  for (size_t i = 3; i < op.input_count(); ++i) {
    if (!RequireIdentical(op, offsets, op.input(i), kExact)) return false;
  }
  return RequireArray(op, op.input(1)) && op.Produces(op.input(1));
}

// With `has_dynamic_root`, the last operand says which device of a group is the root for each of
// the others.
size_t DataCount(const CheckedOp& op) {
  return op.input_count() - (op.flag("has_dynamic_root"_key) ? 1 : 0);
}

bool RequireRoots(const CheckedOp& op) {
  if (!op.flag("has_dynamic_root"_key)) return RequireOperandsFrom(op, 1);
  // XLA's verifier does not look at the roots.
  if (op.input_count() < 2) {
    const bool is_doubt = op.is_hlo() && op.input_count() == 1;
    op.Fail(is_doubt ? kDoubtfulCommunication : kOperandCount, op.opcode_place(),
            "{} has {}, but with `has_dynamic_root` needs one or more arrays and then their roots",
            op, Counted(op.input_count(), "operand"));
    return is_doubt;
  }
  const Operand roots = op.input(DataCount(op));
  const int64_t count[] = {static_cast<int64_t>(DataCount(op))};
  const Shape expected = Shape::Array(op.element("s32"_element), count);
  const bool is_unsigned = op.is_stablehlo() && roots.element() == "u32"_element;
  if (op.Match(roots, expected, kAnyLayout | (is_unsigned ? kAnyElement : kExact))) return true;
  op.Fail(op.is_hlo() ? kDoubtfulCommunication : kOperand, roots,
          "{} needs `{}` as its last operand, a root for each of the others, but {}", op, expected,
          roots.described());
  return op.is_hlo();
}

bool CheckCollectiveBroadcast(const CheckedOp& op) {
  CheckBroadcastDevices(op);
  const bool has_roots = op.flag("has_dynamic_root"_key);
  const CheckedOp cited = op.Citing(has_roots ? "C4" : "C3");
  if (!RequireRoots(cited) || !RequireArray(op, op.input(0))) return false;
  const size_t count = DataCount(op);
  if (op.is_hlo()) {
    // XLA's builder makes a tuple of several arrays, and its verifier expects the first alone.
    if (!has_roots || count < 2 || !op.declared().is_tuple()) return op.Keeps(op.input(0));
    return op.Match(op.declared(), op.TupleOf(count, [&](size_t i) { return op.input(i); })) ||
           op.ProducesEach(count, [&](size_t i) { return op.input(i); });
  }
  if (!op.Citing("C5").RequireResultCount(count)) return false;
  for (size_t i = 0; i < count; ++i) {
    if (!cited.ProducesAt(i, op.input(i), kCompatible & ~kAnyScale)) return false;
  }
  return true;
}

// Only StableHLO has it.
bool CheckCollectiveReduce(const CheckedOp& op) {
  CheckDevices(op);
  if (!RequireRoots(op.Citing("C3"))) return false;
  for (size_t i = 0; i < DataCount(op); ++i) {
    if (!RequireReducer(op.Citing("C4"), {.count = 1, .first_initial = i, .first_input = i}))
      return false;
  }
  return op.Citing("C3", "C4").ProducesEach(DataCount(op), [&](size_t i) {
    return Combined(op, op.input(i), 0);
  });
}

bool CheckAllReduceDone(const CheckedOp& op) {
  return RequireStarted(op, 0) && op.Produces(op.input(0));
}

// The start holds its inputs, then its results.
bool CheckExchangeDone(const CheckedOp& op) {
  return RequireStarted(op, 2) && op.Produces(op.input(0).member(1));
}

const OpCheck kAllGather(kResult, {"all-gather", "all-gather-start"}, Run<CheckAllGather>);
const OpCheck kAllReduce(kResult, {"all-reduce", "all-reduce-start"}, Run<CheckAllReduce>);
const OpCheck kReduceScatter(kResult, {"reduce-scatter"}, Run<CheckReduceScatter>);
const OpCheck kAllToAll(kResult, {"all-to-all"}, Run<CheckAllToAll>);
const OpCheck kRaggedAllToAll(kResult, {"ragged-all-to-all"}, Run<CheckRaggedAllToAll>);
const OpCheck kCollectiveBroadcast(kResult, {"collective-broadcast"},
                                   Run<CheckCollectiveBroadcast>);
const OpCheck kCollectiveReduce(kResult, {"collective-reduce"}, Run<CheckCollectiveReduce>);
const OpCheck kAllReduceDone(kResult, {"all-reduce-done"}, Run<CheckAllReduceDone>);
const OpCheck kExchangeDone(kResult, {"all-gather-done", "collective-permute-done"},
                            Run<CheckExchangeDone>);

}  // namespace
}  // namespace shape

#include "tensor_collective.h"

#include "../guards/family.h"
#include "groups.h"

namespace shape {
namespace {

// Result `index` is `like`, but that dimension `dim` has grown or shrunk. The verifier takes any
// whole factor, and the specification only the size of the groups.
bool ProducesResized(const CheckedOp& op, size_t index, const Shape& like, size_t dim,
                     GroupSize group_size) {
  const Shape declared = op.declared(index);
  const bool grows = op.is("all-gather"_op);
  const int64_t before = like.size(dim);
  const int64_t after = declared.rank() == like.rank() ? declared.size(dim) : kUnbounded;
  Dims dims(like);
  dims.Set(dim, after);
  if (!op.ProducesAt(index, dims.Of(like.element()), kAnyDynamism | kAnyBound | kAnyLayout)) {
    return false;
  }
  if (before == kUnbounded || after == kUnbounded) return true;
  if (!RequireFilledAxis(op.Citing(nullptr), op.input(index), dim)) return false;

  const int64_t whole = grows ? after : before;
  const int64_t part = grows ? before : after;
  const bool is_accepted = part != 0 && whole % part == 0;
  if (is_accepted && (!group_size || whole / part == *group_size)) return true;
  const std::string factor = group_size ? Format("{}", *group_size) : "a whole number";
  const CheckedOp advising = op.Advising(is_accepted);
  advising.Suspect({}, index);
  advising.Fail(kResult, op.type_place(),
                "{} declares `{}`, but dimension {} must be the operand's {} {} by {}", op,
                declared, dim, before, grows ? "multiplied" : "divided", factor);
  if (group_size) NoteGroupSize(op, *group_size);
  return is_accepted;
}

// The one reducer serves each operand, and the results have its element type.
bool RequireReducerOf(const CheckedOp& op, size_t operand) {
  return RequireReducer(op, {.count = 1, .first_initial = operand, .first_input = operand});
}

bool RequireSplitCount(const CheckedOp& op, GroupSize group_size) {
  const Key key = "split_count"_key;
  const int64_t count = op.integer(key);
  if (count <= 0) {
    return op.Citing("C4").Fail(kAttribute, op.place(key), "{} must be positive",
                                op.Spelled(key, count));
  }
  const Groups& groups = GroupsOf(op, op.context());
  // Groups that have ids and no size are wrong, and have been reported.
  const bool is_reported = !group_size && (groups.ids.total != 0 || !groups.flaw.empty());
  if (groups.first_size == count || is_reported) return true;
  op.Citing("C8")
      .Advising(groups.is_on_mesh)
      .Fail(kAttribute, op.place(key), "{} makes a part for each device, but a group has {}",
            op.Spelled(key, count), Counted(groups.first_size, "device"))
      .Note(op.place("replica_groups"_key), "the groups are here");
  return groups.is_on_mesh;
}

// Takes dimensions that exist.
bool ProducesExchanged(const CheckedOp& op, size_t index) {
  const Operand input = op.input(index);
  const int64_t count = op.integer("split_count"_key);
  const size_t split = op.integer("split_dimension"_key);
  const size_t concat = op.integer("concat_dimension"_key);
  if (!RequireEqualParts(op.Citing("C2"), input, split, count)) return false;
  Dims dims(input);
  if (dims[split] != kUnbounded) dims.Set(split, dims[split] / count, input.is_dynamic(split));
  if (dims[concat] != kUnbounded) {
    dims.Set(concat, SaturatingProduct(dims[concat], count), input.is_dynamic(concat));
  }
  return op.Citing("C9").ProducesAt(index, dims.Of(input.element()), kCompatible & ~kAnyScale);
}

// As HLO's may, MHLO's all-to-all may have an operand for each device.
bool ExchangesWholeTensors(const CheckedOp& op) {
  for (size_t i = 1; i < op.input_count(); ++i) {
    if (!RequireSameElement(op, op.input(0), op.input(i)) ||
        !RequireSameDims(op, op.input(0), op.input(i)))
      return false;
  }
  return op.ProducesEach(op.input_count(), [&](size_t i) { return op.input(i); });
}

bool CheckCrossReplicaSum(const CheckedOp& op) { return op.Produces(op.input(0)); }

const OpCheck kCrossReplicaSum(kResult, {"stablehlo.cross-replica-sum"}, Run<CheckCrossReplicaSum>);

}  // namespace

bool CheckTensorAllGather(const CheckedOp& op, GroupSize group_size) {
  const IntList along = op.list("dimensions"_key);
  if (!op.Citing("C6").RequireResultCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    if (!RequireInRange(op.Citing("C1"), along, input) || !RequireFilledAxis(op, input, along[0]) ||
        !ProducesResized(op.Citing("C6"), i, input, along[0], group_size)) {
      return false;
    }
  }
  return true;
}

bool CheckTensorAllReduce(const CheckedOp& op) {
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!RequireReducerOf(op.Citing("C5"), i)) return false;
  }
  return op.Citing("C6", "C7").ProducesEach(op.input_count(), [&](size_t i) {
    return Combined(op, op.input(i), 0);
  });
}

bool CheckTensorAllToAll(const CheckedOp& op, GroupSize group_size) {
  if (IsMhlo(op)) {
    const int given = (op.attribute("split_count"_key) ? 1 : 0) +
                      (op.attribute("split_dimension"_key) ? 1 : 0) +
                      (op.attribute("concat_dimension"_key) ? 1 : 0);
    if (given == 0) return ExchangesWholeTensors(op);
    if (given != 3) {
      return op.Fail(
          kAttribute, op.opcode_place(),
          "{} needs all of `split_dimension`, `concat_dimension` and `split_count`, or none", op);
    }
    if (!RequireOperandCount(op, 1, "with `split_dimension` it splits one tensor")) return false;
  }
  if (!RequireSplitCount(op, group_size) || !op.Citing("C9").RequireResultCount(op.input_count())) {
    return false;
  }
  for (size_t i = 0; i < op.input_count(); ++i) {
    const Operand input = op.input(i);
    if (!RequireDim(op.Citing("C1"), "split_dimension"_key, input) ||
        !RequireDim(op.Citing("C3"), "concat_dimension"_key, input) || !ProducesExchanged(op, i)) {
      return false;
    }
  }
  return true;
}

bool CheckTensorReduceScatter(const CheckedOp& op, GroupSize group_size) {
  const IntList along = op.list("dimensions"_key);
  const Operand input = op.input(0);
  return RequireInRange(op.Citing("C2"), along, input) && RequireReducerOf(op.Citing("C7"), 0) &&
         ProducesResized(op.Citing("C8", "C9"), 0, Combined(op, input, 0), along[0], group_size);
}

}  // namespace shape

// Ops that run a computation, or a copy, while others go on.
#include <unordered_map>

#include "../guards/aliasing.h"
#include "../guards/family.h"
#include "devices.h"
#include "pairing.h"

namespace shape {
namespace {

const Rule kAsyncBody({
    .name = "async-body",
    .summary = "An asynchronous start has a computation of its own, which holds one op.",
    .explanation = "In HLO the computation may also unpack tuples. It may hold more ops if it runs "
                   "on another thread than `main`, only sends and receives, or is marked by the "
                   "start as a `_collectives_group`. Wrap other work in a call or a fusion. In "
                   "StableHLO the op is a collective or a slice.",
    .example = "body {\n  x = f32[4] parameter(0)\n  y = f32[4] negate(x)\n"
               "  ROOT z = f32[4] abs(y)\n}",
});

// The first op that keeps the body from being one op, if there is one.
Op FindExtraOp(Computation body) {
  Op extra;
  bool is_transfer_group = true;
  for (const Op op : body.ops()) {
    if (op.is("parameter"_op)) continue;
    if (!op.is("send"_op, "recv"_op, "bitcast"_op, "tuple"_op)) is_transfer_group = false;
    if (!extra && op != body.root() && !op.is("get-tuple-element"_op)) extra = op;
  }
  return is_transfer_group ? Op() : extra;
}

// By computation, the first op that takes it for itself.
struct BodyOwners {
  std::unordered_map<Id, Op> first;
};

Op OwnerOf(Computation body, Context& context) {
  Op& owner = context.state<BodyOwners>().first[body.id()];
  const List<Op> callers = body.callers();
  for (size_t i = 0; !owner; ++i) {
    if (callers[i].is("async-start"_op, "fusion"_op, "custom-call"_op)) owner = callers[i];
  }
  return owner;
}

void CheckAsyncBody(Op start, Context& context) {
  const Computation body = start.callee();
  if (const Op owner = OwnerOf(body, context); owner != start) {
    context
        .Report(kAsyncBody, start.opcode_place(), "{} calls `{}`, which belongs to {} `{}`",
                start.spelling(), body, owner.spelling(), owner)
        .Note(owner.place(), "`{}` calls it first", owner)
        .Help("give each its own copy of the computation");
    return;
  }
  const Attribute thread = start.attribute("async_execution_thread"_key);
  if (body.is_incomplete() || (thread && thread.string() != "main") ||
      start.attribute("frontend_attributes"_key)["_collectives_group"_key]) {
    return;
  }
  const Op extra = FindExtraOp(body);
  if (!extra) return;
  context
      .Report(kAsyncBody, extra.place(), "asynchronous computation `{}` holds `{}` beside its root",
              body, extra)
      .Note(start.place(), "`{}` starts it", start)
      .Help("wrap its ops in one call or fusion");
}

// A start may leave operands, and its result, for later updates to bind. So this says whether
// `part` is `whole` with the ends of tuples left off. An empty tuple stands for anything.
bool IsStartOf(const CheckedOp& op, const Shape& part, const Shape& whole) {
  if (op.Match(part, whole, op.passed_leeway())) return true;
  if (!part.is_tuple() || part.member_count() > whole.member_count()) return false;
  for (size_t i = 0; i < part.member_count(); ++i) {
    if (!IsStartOf(op, part.member(i), whole.member(i))) return false;
  }
  return true;
}

// The computation that each start runs, and each update carries on.
class AsyncBodies {
 public:
  static void Add(const CheckedOp& op, Computation body) {
    op.context().state<AsyncBodies>().by_op_[op.id()] = body;
  }

  // Takes an op that has passed RequireStarted. False if its chain has an error.
  static Computation Before(const CheckedOp& op) {
    const std::unordered_map<Id, Computation>& by_op = op.context().state<AsyncBodies>().by_op_;
    const auto found = by_op.find(op.operand(0).op().id());
    return found != by_op.end() ? found->second : Computation();
  }

 private:
  std::unordered_map<Id, Computation> by_op_;
};

// Unknown if the shape has no such member.
Shape MemberOrUnknown(const Shape& shape, size_t index) {
  return index < shape.member_count() ? shape.member(index) : Shape();
}

// The shape is the operands that are bound, the result, and any context that the back end wants.
std::vector<Shape> InFlightParts(const CheckedOp& op, const Shape& operands, const Shape& result) {
  const Shape declared = op.declared();
  std::vector<Shape> parts{operands, result};
  for (size_t i = 2; i < declared.member_count(); ++i) parts.push_back(declared.member(i));
  return parts;
}

// An operand may be only the start of a tuple. Adds what it binds to `bound`.
bool Bind(const CheckedOp& op, const Callee& body, const Operand& operand,
          std::vector<Shape>& bound) {
  const size_t index = bound.size();
  const bool is_partial = operand.is_tuple() && IsStartOf(op, operand, body.parameter(index));
  bound.push_back(is_partial ? Shape(operand) : body.parameter(index));
  return is_partial || body.RequireArgument(index, operand);
}

bool RequireStartAliases(const CheckedOp& op, const Callee& body) {
  if (!op.attribute("output_to_operand_aliasing"_key)) return true;
  const std::vector<Shape> parts = InFlightParts(
      op, op.TupleOf(body.parameter_count(), [&](size_t i) { return body.parameter(i); }),
      body.result());
  const AliasSides sides{op.callee().parameters(), Shape::Tuple(parts).In(op.module())};
  return RequireAliasedParts(op, sides) && RequireAliasedShapes(op, kAnyMutability, kExact, sides);
}

bool CheckAsyncStart(const CheckedOp& op) {
  const Callee body(op, 0, "computation");
  const size_t count = body.parameter_count();
  if (op.input_count() > count) return body.RequireParameterCount(op.input_count());
  std::vector<Shape> bound;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!Bind(op, body, op.input(i), bound)) return false;
  }
  // The done may be written for what the wrapped op really produces.
  if (!op.callee().root().passed()) {
    op.Suspect({});
    return true;
  }
  // Older releases let a start declare operands that nothing binds.
  if (!op.callee().is_implicit() && MemberOrUnknown(op.declared(), 0).member_count() == count) {
    while (bound.size() < count) bound.push_back(body.parameter(bound.size()));
  }
  const Shape declared = MemberOrUnknown(op.declared(), 1);
  const Shape result =
      declared.is_tuple() && IsStartOf(op, declared, body.result()) ? declared : body.result();
  if (!op.PassesOn(Shape::Tuple(InFlightParts(op, Shape::Tuple(bound), result)))) return false;
  if (op.input_count() < bound.size()) {
    op.Fail(kDoubtfulCommunication, op.opcode_place(), "{} takes {}, but {} passes it {}", body,
            Counted(count, "parameter"), op, op.input_count());
  }
  AsyncBodies::Add(op, op.callee());
  return RequireStartAliases(op, body);
}

// An update keeps what is bound `before` it, and may declare more of the `whole`.
Shape Extended(const CheckedOp& op, const Shape& before, const Shape& declared,
               const Shape& whole) {
  const bool is_between =
      declared.is_known() && IsStartOf(op, before, declared) && IsStartOf(op, declared, whole);
  return is_between ? declared : before;
}

bool ProducesUpdated(const CheckedOp& op, const Callee& body) {
  const Shape before = op.input(0).member(0);
  const Shape declared = MemberOrUnknown(op.declared(), 0);
  const size_t count = before.member_count() + op.input_count() - 1;
  if (count > body.parameter_count()) return body.RequireParameterCount(count);
  std::vector<Shape> bound;
  bound.reserve(count);
  for (size_t i = 0; i < before.member_count(); ++i) {
    bound.push_back(
        Extended(op, before.member(i), MemberOrUnknown(declared, i), body.parameter(i)));
  }
  for (size_t i = 1; i < op.input_count(); ++i) {
    if (!Bind(op, body, op.input(i), bound)) return false;
  }
  const Shape result =
      Extended(op, op.input(0).member(1), MemberOrUnknown(op.declared(), 1), body.result());
  return op.PassesOn(Shape::Tuple(InFlightParts(op, Shape::Tuple(bound), result)));
}

bool CheckAsyncUpdate(const CheckedOp& op) {
  const bool is_started = RequireStarted(op, 2);
  const Computation body = is_started ? AsyncBodies::Before(op) : Computation();
  if (body && ProducesUpdated(op, Callee(op, body, "computation"))) {
    AsyncBodies::Add(op, body);
    return true;
  }
  op.Suspect({});
  return false;
}

bool RequireAllBound(const CheckedOp& op, const Callee& body) {
  const Operand pending = op.input(0);
  const Shape bound = pending.member(0);
  for (size_t i = 0; i < body.parameter_count(); ++i) {
    if (op.Match(MemberOrUnknown(bound, i), body.parameter(i))) continue;
    return op
        .Fail(kSignature, pending, "{} completes {}, but its parameter {} (`{}`) is not bound", op,
              body, i, body.parameter(i))
        .Help("pass it to the start, or to an update");
  }
  return true;
}

bool CheckAsyncDone(const CheckedOp& op) {
  if (!RequireStarted(op, 2)) return false;
  const Shape result = op.input(0).member(1);
  const Computation computation = AsyncBodies::Before(op);
  if (!computation) return IsStartOf(op, result, op.declared()) || op.PassesOn(result);
  const Callee body(op, computation, "computation");
  return RequireAllBound(op, body) && op.PassesOn(body.result());
}

// The shape is the destination, the source and a context.
bool CheckCopyStart(const CheckedOp& op) {
  const Shape parts[] = {op.input(0), op.input(0), op.scalar("u32"_element)};
  if (!op.PassesOn(Shape::Tuple(parts), kSameOrder)) return false;
  const Shape destination = op.declared().member(0);
  const Shape source = op.declared().member(1);
  const Leeway leeway = op.passed_leeway(kAnyMemorySpace | kAnySplit);
  if (op.Match(destination, source, leeway)) return true;
  const Difference difference = op.Locate(destination, source, leeway);
  return op.Fail(kLayout, op.type_place(),
                 "{} can change only the memory space, but it copies `{}` to `{}`{}", op,
                 difference.right_text(), difference.left_text(), difference.where);
}

bool CheckCopyDone(const CheckedOp& op) {
  return RequireStarted(op, 2) && op.PassesOn(op.input(0).member(0));
}

bool RequireOneStartedOp(const CheckedOp& op) {
  const List<Op> ops = op.callee().ops();
  if (op.callee().is_incomplete()) return false;
  if (ops.size() != 2) {
    return op.Citing("C1").Fail(kAsyncBody, op.opcode_place(),
                                "{} needs one op before the return of its body, but has {}", op,
                                ops.size() - 1);
  }
  const Op started = ops.front();
  return started.is_malformed() ||
         started.is("all-gather"_op, "all-reduce"_op, "all-to-all"_op, "collective-broadcast"_op,
                    "collective-permute"_op, "collective-reduce"_op, "reduce-scatter"_op,
                    "dynamic-slice"_op, "dynamic-update-slice"_op, "slice"_op) ||
         op.Citing("C2")
             .Fail(kAsyncBody, op.opcode_place(), "{} runs only a collective or a slice, not {}",
                   op, started.spelling())
             .Note(started.opcode_place(), "the op is here");
}

// StableHLO's start gives a future of what its body returns.
bool CheckFutureStart(const CheckedOp& op) {
  const CheckedOp passing = op.Citing("C3");
  const Callee body(passing, 0, "body");
  if (!RequireOneStartedOp(op) || !body.RequireParameterCount(op.input_count())) return false;
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!body.RequireParameter(i, op.input(i), kExact, op.input(i))) return false;
  }
  const CheckedOp returning = op.Citing("C4");
  if (!Callee(returning, 0, "body").RequireResultCount(1)) return false;
  const Shape future = op.declared();
  if (future.member_count() == 1 && op.Match(future.member(0), body.result(), kExact)) return true;
  op.Suspect({});
  return returning.Fail(kResult, op.type_place(), "{} declares `{}` but produces a future of `{}`",
                        op, future, body.result());
}

bool CheckFutureDone(const CheckedOp& op) {
  const Operand future = op.input(0);
  if (future.member_count() == 1) return op.Citing("C1").Produces(future.member(0), kExact);
  return op.Citing("I1").Fail(kOperand, future, "{} needs a future of one tensor, but {}", op,
                              future.described());
}

const OpCheck kFutureStart(kResult, {"stablehlo.async_start"}, Run<CheckFutureStart>);
const OpCheck kFutureDone(kResult, {"stablehlo.async_done"}, Run<CheckFutureDone>);
const OpCheck kAsyncBodyCheck(kAsyncBody, {"async-start"}, CheckAsyncBody);
const OpCheck kAsyncStart(kResult, {"async-start"}, Run<CheckAsyncStart>);
const OpCheck kAsyncUpdate(kResult, {"async-update"}, Run<CheckAsyncUpdate>);
const OpCheck kAsyncDone(kResult, {"async-done"}, Run<CheckAsyncDone>);
const OpCheck kCopyStart(kResult, {"copy-start"}, Run<CheckCopyStart>);
const OpCheck kCopyDone(kResult, {"copy-done"}, Run<CheckCopyDone>);

}  // namespace
}  // namespace shape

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
    .explanation =
        "In HLO the computation may also unpack tuples, and a group of sends and "
        "receives, or one that the start marks as a `_collectives_group`, may hold more. "
        "Wrap other work in a call or a fusion. In StableHLO the op is a collective or "
        "a slice.",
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
  if (body.is_incomplete() ||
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

bool RequireAsyncOperands(const CheckedOp& op, const Callee& body) {
  const size_t count = op.callee().parameters().size();
  if (op.input_count() > count) return body.RequireParameterCount(op.input_count());
  for (size_t i = 0; i < op.input_count(); ++i) {
    if (!body.RequireArgument(i, op.input(i))) return false;
  }
  return true;
}

// The shape is the parameters, the result, and then any context that the back end wants.
bool CheckAsyncStart(const CheckedOp& op) {
  const Callee body(op, 0, "computation");
  if (!RequireAsyncOperands(op, body)) return false;
  // The done may be written for what the wrapped op really produces.
  if (!op.callee().root().passed()) {
    op.Suspect({});
    return true;
  }
  const size_t count = op.callee().parameters().size();
  const Shape declared = op.declared();
  std::vector<Shape> parts{op.TupleOf(count, [&](size_t i) { return body.parameter(i); }),
                           body.result()};
  for (size_t i = 2; i < declared.member_count(); ++i) parts.push_back(declared.member(i));
  if (!op.PassesOn(Shape::Tuple(parts))) return false;
  if (op.input_count() < count) {
    op.Fail(kDoubtfulCommunication, op.opcode_place(), "{} takes {}, but {} passes it {}", body,
            Counted(count, "parameter"), op, op.input_count());
  }
  return RequireAliasedParts(op) && RequireAliasedShapes(op, kAnyMutability);
}

// XLA's parser compares the layouts too, on every target.
bool CheckAsyncUpdate(const CheckedOp& op) {
  if (RequireStarted(op, 2)) return op.Produces(op.input(0), kExact);
  op.Suspect({});
  return false;
}

bool CheckAsyncDone(const CheckedOp& op) {
  return RequireStarted(op, 2) && op.PassesOn(op.input(0).member(1));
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
                    "collective-permute"_op, "reduce-scatter"_op, "dynamic-slice"_op,
                    "dynamic-update-slice"_op, "slice"_op) ||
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

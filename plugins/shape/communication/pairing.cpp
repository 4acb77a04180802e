#include "pairing.h"

#include <set>

namespace shape {
namespace {

const Rule kStartDone({
    .name = "start-done",
    .summary = "Each `-start`, send and recv is read by its `-done`, and by nothing else.",
    .explanation = "The value between the two is work in flight. Other ops read the result of the "
                   "`-done`. An `async-update` may stand between them, and a send or a recv may "
                   "cross a loop's edge in a tuple.",
    .example = "x = f32[4] parameter(0)\nstart = (f32[4], f32[4], u32[]) copy-start(x)\n"
               "early = f32[4] get-tuple-element(start), index=0",
});

// The opcodes of one kind of work in flight.
struct Chain {
  bool IsPending(Op op) const { return op.is(start, update); }
  bool Continues(Op op) const { return op.is(update, done); }
  bool is_transfer() const { return start == "send"_op || start == "recv"_op; }

  Opcode start;
  Opcode done;
  Opcode update{kNone};
};

Chain ChainOf(Op op) {
  const Chain chains[] = {{"all-gather-start"_op, "all-gather-done"_op},
                          {"all-reduce-start"_op, "all-reduce-done"_op},
                          {"collective-permute-start"_op, "collective-permute-done"_op},
                          {"copy-start"_op, "copy-done"_op},
                          {"send"_op, "send-done"_op},
                          {"recv"_op, "recv-done"_op}};
  for (const Chain& chain : chains) {
    if (op.is(chain.start, chain.done)) return chain;
  }
  return {"async-start"_op, "async-done"_op, "async-update"_op};
}

struct WorkInFlight {
  std::vector<Op> pending;
  // The computations and kinds of chain in which a done has been reported for reading the wrong
  // value. That also explains a start which is left without one.
  std::set<std::pair<Id, Id>> crossed;
};

void MarkCrossed(Op op, Context& context) {
  context.state<WorkInFlight>().crossed.emplace(op.computation().id(), ChainOf(op).start.id());
}

void CollectPending(Op op, Context& context) {
  if (context.module().is_hlo()) context.state<WorkInFlight>().pending.push_back(op);
}

bool IsAsyncRoot(Op op) {
  if (op.computation().root() != op) return false;
  for (const Op caller : op.computation().callers()) {
    if (caller.is("async-start"_op)) return true;
  }
  return false;
}

// Such a call only orders ops. A transfer on a channel may not have even that reader.
bool IsOrderingOnly(Op user, Op pending, const Chain& chain) {
  return user.is("custom-call"_op) && user.string("custom_call_target"_key) == "control_dep" &&
         !(chain.is_transfer() && pending.attribute("channel_id"_key));
}

// Gives whether anything reads the op.
bool CheckReaders(Op pending, const Chain& chain, Context& context) {
  const List<Op> users = pending.result().users();
  Op heir;
  for (const Op user : users) {
    if (!heir && chain.Continues(user) && !user.operands().empty() &&
        user.operand(0).op() == pending)
      heir = user;
  }
  Op previous;
  for (const Op user : users) {
    if (user == previous || IsOrderingOnly(user, pending, chain)) continue;
    previous = user;
    if (!heir && chain.is_transfer() && user.is("tuple"_op)) heir = user;
    if (user == heir) continue;
    if (chain.Continues(user)) MarkCrossed(user, context);
    if (!user.passed() || user.reads_foreign()) continue;
    Finding finding = context.Report(kStartDone, user.opcode_place(),
                                     "{} reads {} `{}`, which only its one {} may read",
                                     user.spelling(), pending.spelling(), pending, chain.done);
    if (!heir) {
      finding.Note(pending.place(), "`{}` is defined here", pending)
          .Help("complete it with {}, and read that", chain.done);
    } else {
      finding.Note(heir.place(), "`{}` takes it over here", heir);
      if (!chain.Continues(user)) finding.Help("read the result of the {} instead", chain.done);
    }
  }
  return static_cast<bool>(previous);
}

void CheckChains(Module /*module*/, Context& context) {
  const WorkInFlight& work = context.state<WorkInFlight>();
  std::vector<Op> unread;
  for (const Op pending : work.pending) {
    const Chain chain = ChainOf(pending);
    if (chain.is_transfer() && IsAsyncRoot(pending)) continue;
    if (!CheckReaders(pending, chain, context)) unread.push_back(pending);
  }
  for (const Op pending : unread) {
    const Chain chain = ChainOf(pending);
    const Computation computation = pending.computation();
    if (computation.is_incomplete() ||
        work.crossed.contains({computation.id(), chain.start.id()})) {
      continue;
    }
    context
        .Report(kStartDone, pending.opcode_place(), "{} `{}` is never completed",
                pending.spelling(), pending)
        .Help("pass it to {}", chain.done);
  }
}

const OpCheck kPending(kStartDone,
                       {"all-gather-start", "all-reduce-start", "async-start", "async-update",
                        "collective-permute-start", "copy-start", "recv", "send"},
                       CollectPending);
const ModuleCheck kChains(kStartDone, CheckChains);

}  // namespace

bool RequireStarted(const CheckedOp& op, size_t members) {
  const Chain chain = ChainOf(op);
  const Operand pending = op.input(0);
  const Op source = pending.value.op();
  if (!source || source.is("opaque"_op)) return false;
  if (!chain.IsPending(source) && !(chain.is_transfer() && source.is("get-tuple-element"_op))) {
    MarkCrossed(op, op.context());
    // An op with an error may have been meant as the start.
    if (!source.passed()) return false;
    return op.Fail(kStartDone, pending, "{} needs the result of {}, but `{}` comes from {}", op,
                   chain.start, pending.name(), source.spelling());
  }
  if (pending.member_count() >= members) return true;
  // A start of too short a shape has been reported itself.
  return !chain.IsPending(source) &&
         op.Fail(kOperand, pending, "{} needs the tuple that {} produces, but {}", op, chain.start,
                 pending.described());
}

}  // namespace shape

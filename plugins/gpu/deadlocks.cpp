// The order of sends, receives and collectives in a scheduled module.
#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "routes.h"

namespace hlocheck::gpu {
namespace {

const Rule kDeadlock({
    .name = "deadlock",
    .summary = "In a schedule, each `send` meets the `recv` of its pairs before anything waits.",
    .explanation = "All devices run one program, so a device that has posted one half of a "
                   "transfer waits until its peer gets to the other. No collective may stand "
                   "between the two, and transfers that are open together may share no source or "
                   "target and form no ring. As in XLA, the halves match if their pairs are "
                   "written alike, and a collective that takes a reducer is not counted.",
    .example = "in = (f32[8], u32[], token[]) recv(order), channel_id=1, "
               "frontend_attributes={_xla_send_recv_source_target_pairs={{0,1}}}\n"
               "all = f32[16] all-gather(x), dimensions={0}, replica_groups={{0,1}}\n"
               "out = (f32[8], u32[], token[]) send(x, order), channel_id=1, "
               "frontend_attributes={_xla_send_recv_source_target_pairs={{0,1}}}",
});

bool IsBlockingCollective(Op op) {
  return op.is("all-gather"_op, "all-to-all"_op, "collective-broadcast"_op, "collective-permute"_op,
               "ragged-all-to-all"_op);
}

std::string_view OtherHalf(Op transfer) { return transfer.is("send"_op) ? "recv" : "send"; }

std::vector<Op>::const_iterator FindOtherHalf(Op transfer, const std::vector<Op>& candidates) {
  return std::ranges::find(candidates, RoutesText(transfer), RoutesText);
}

// The transfers that wait for their other halves. Each function says whether all is still well.
class OpenTransfers {
 public:
  bool is_waiting() const { return !waiting_.empty(); }

  bool Post(Op transfer, Context& context) {
    if (!is_waiting() || waiting_.front().opcode() == transfer.opcode()) {
      return Wait(transfer, context);
    }
    const auto half = FindOtherHalf(transfer, waiting_);
    if (half == waiting_.end()) {
      unmatched_.push_back(transfer);
    } else {
      waiting_.erase(half);
    }
    if (!is_waiting()) unmatched_.clear();
    return true;
  }

  bool Block(Op collective, Context& context) const {
    if (!is_waiting()) return true;
    const Op open = waiting_.front();
    context
        .Report(kDeadlock, collective.opcode_place(), "{} `{}` runs while `{}` waits for its {}",
                collective.opcode(), collective, open, OtherHalf(open))
        .Note(open.place(), "`{}` is posted here, for `{}`", open, RoutesText(open))
        .Help("schedule the collective before both halves of the transfer, or after both");
    return false;
  }

  bool Finish(Context& context) const {
    return !is_waiting() ||
           (AllMeet(waiting_, unmatched_, context) && AllMeet(unmatched_, waiting_, context));
  }

 private:
  bool Wait(Op transfer, Context& context) {
    for (const Op open : waiting_) {
      std::vector<Route> routes = ParseRoutes(RoutesText(open)).value();
      const std::vector<Route> more = ParseRoutes(RoutesText(transfer)).value();
      routes.insert(routes.end(), more.begin(), more.end());
      const std::string clash = FindClash(routes);
      if (clash.empty()) continue;
      context
          .Report(kDeadlock, transfer.opcode_place(),
                  "`{}` is posted while `{}` waits for its {}, and between them {}", transfer, open,
                  OtherHalf(open), clash)
          .Note(open.place(), "`{}` is posted here, for `{}`", open, RoutesText(open))
          .Help("schedule the {} of `{}` first", OtherHalf(open), open);
      return false;
    }
    waiting_.push_back(transfer);
    return true;
  }

  static bool AllMeet(const std::vector<Op>& transfers, const std::vector<Op>& others,
                      Context& context) {
    for (const Op transfer : transfers) {
      if (FindOtherHalf(transfer, others) != others.end()) continue;
      Finding finding =
          context.Report(kDeadlock, transfer.opcode_place(), "{} `{}` meets no {} for `{}`",
                         transfer.opcode(), transfer, OtherHalf(transfer), RoutesText(transfer));
      if (!others.empty()) {
        finding.Note(others.front().place(), "`{}` is for `{}`", others.front(),
                     RoutesText(others.front()));
      }
      finding.Help("give each send a recv with the same pairs, written the same way");
      return false;
    }
    return true;
  }

  std::vector<Op> waiting_;    // All sends, or all receives: whichever came first.
  std::vector<Op> unmatched_;  // Of the other kind, which met none of those.
};

// An asynchronous computation of several ops posts its transfers together, apart from the others.
bool IsGroup(Op caller, Computation callee) {
  return caller.is("async-start"_op) && callee.ops().size() > callee.parameters().size() + 1;
}

// By computation: whether it, or one that it calls, has a transfer or a collective. Empty if there
// is no transfer, or if one is wrong already.
std::vector<bool> FindCommunicators(Module module) {
  std::vector<Op> pending;
  bool has_transfer = false;
  for (const Op op : module.ops()) {
    const bool is_transfer = IsRoutedTransfer(op);
    if (is_transfer && (!op.passed() || !ParseRoutes(RoutesText(op)))) return {};
    has_transfer |= is_transfer;
    if (is_transfer || IsBlockingCollective(op)) pending.push_back(op);
  }
  if (!has_transfer) return {};
  std::vector<bool> communicates(module.computations().size());
  while (!pending.empty()) {
    const Computation computation = pending.back().computation();
    pending.pop_back();
    if (communicates[computation.id()]) continue;
    communicates[computation.id()] = true;
    for (const Op caller : computation.callers()) pending.push_back(caller);
  }
  return communicates;
}

// Goes through the program as it runs, with each callee in its caller's place, up to the first
// fault.
class ScheduleWalk {
 public:
  ScheduleWalk(std::vector<bool> communicates, Context& context)
      : context_(context), may_enter_(std::move(communicates)) {}

  void Run(Computation entry) {
    frames_.push_back({entry, true});
    // Calls can multiply without bound, in a module that is made to.
    for (size_t steps = 0; !frames_.empty(); ++steps) {
      if (steps == kMostSteps) throw std::length_error("the schedule has too many calls to follow");
      if (!Step()) return;
    }
  }

 private:
  static constexpr size_t kMostSteps = size_t{1} << 26U;

  struct Frame {
    Computation computation;
    bool is_group;
    size_t next = 0;
  };

  bool Step() {
    Frame& frame = frames_.back();
    if (frame.next == 0) {
      may_enter_[frame.computation.id()] = false;
      if (frame.is_group) groups_.emplace_back();
    }
    if (frame.next == frame.computation.ops().size()) return Leave();
    const Op op = frame.computation.ops()[frame.next++];
    if (IsRoutedTransfer(op)) return groups_.back().Post(op, context_);
    if (IsBlockingCollective(op)) return groups_.back().Block(op, context_);
    if (op.is("async-update"_op, "async-done"_op)) return true;
    for (size_t i = op.callees().size(); i-- > 0;) {
      const Computation callee = op.callee(i);
      if (may_enter_[callee.id()]) frames_.push_back({callee, IsGroup(op, callee)});
    }
    return true;
  }

  bool Leave() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    may_enter_[frame.computation.id()] = true;
    if (!frame.is_group) return true;
    const OpenTransfers group = std::move(groups_.back());
    groups_.pop_back();
    // XLA lets an inner group leave transfers open, unless the one around it has some too.
    return (!groups_.empty() && !groups_.back().is_waiting()) || group.Finish(context_);
  }

  Context& context_;
  std::vector<bool> may_enter_;  // By computation. One that is running may not be entered again.
  std::vector<Frame> frames_;
  std::vector<OpenTransfers> groups_;
};

void CheckSchedule(Module module, Context& context) {
  if (!module.is_hlo() || !module.entry() || !context.enabled(kDeadlock)) return;
  std::vector<bool> communicates = FindCommunicators(module);
  if (!communicates.empty()) ScheduleWalk(std::move(communicates), context).Run(module.entry());
}

const ModuleCheck kScheduleCheck(kDeadlock, CheckSchedule);

}  // namespace
}  // namespace hlocheck::gpu

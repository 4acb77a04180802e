// What communicating ops must agree on across an HLO module.
#include <hlocheck/sdk.h>

#include <map>
#include <string>

namespace hlocheck::structure {
namespace {

using namespace sdk;

const Rule kChannel({
    .name = "channel",
    .summary = "The sends and receives of one transfer, or of one host channel, agree.",
    .explanation = "A `send-done` or `recv-done` repeats the `channel_id` and `is_host_transfer` "
                   "of its start. The host has one handler for each channel, so all host "
                   "transfers on a channel have one direction, shape and set of attributes.",
    .example = "start = (f32[4], u32[], token[]) send(x, go), channel_id=1\n"
               "done = token[] send-done(start), channel_id=2",
});

const Rule kConstrainLayout({
    .name = "constrain-layout",
    .summary = "Either all of a module's all-reduces have `constrain_layout=true`, or none has.",
    .explanation = "XLA keeps constrained all-reduces in step across programs, and cannot do so "
                   "while it is free to combine or drop others.",
    .example = "a = f32[4] all-reduce(x), to_apply=sum, constrain_layout=true\n"
               "b = f32[4] all-reduce(y), to_apply=sum",
});

std::string ChannelText(Attribute channel) {
  return channel ? Format("`channel_id={}`", channel.integer()) : "no `channel_id`";
}

std::string_view HostTransferText(Op op) {
  return op.flag("is_host_transfer"_key) ? "is a host transfer" : "is no host transfer";
}

void CheckDone(Op done, Context& context) {
  if (!context.module().is_hlo()) return;
  const Op start = done.operand(0).op();
  if (!start || !start.is(done.is("send-done"_op) ? "send"_op : "recv"_op)) return;
  if (start.is_malformed()) return;
  const Attribute channel = done.attribute("channel_id"_key);
  const Attribute wanted = start.attribute("channel_id"_key);
  if (!channel != !wanted || channel.integer() != wanted.integer()) {
    context
        .Report(kChannel, done.place("channel_id"_key), "{} has {}, but its {} has {}",
                done.opcode(), ChannelText(channel), start.opcode(), ChannelText(wanted))
        .Note(start.place("channel_id"_key), "`{}` starts the transfer", start);
  } else if (channel && done.flag("is_host_transfer"_key) != start.flag("is_host_transfer"_key)) {
    context
        .Report(kChannel, done.place("is_host_transfer"_key), "{} {}, but its {} {}", done.opcode(),
                HostTransferText(done), start.opcode(), HostTransferText(start))
        .Note(start.place("is_host_transfer"_key), "`{}` starts the transfer", start)
        .Help("give both the same `is_host_transfer`");
  }
}

const OpCheck kDoneCheck(kChannel, {"send-done", "recv-done"}, CheckDone);

TypeWithLayout Payload(Op transfer) {
  if (transfer.is("send"_op)) return TypeWithLayout::Of(transfer.operand(0));
  const TypeWithLayout result = TypeWithLayout::Of(transfer.result());
  return result.type.members().empty() ? result : result.member(0);
}

std::map<std::string_view, std::string_view> SortedStrings(Attribute dictionary) {
  std::map<std::string_view, std::string_view> strings;
  for (size_t i = 0; i < dictionary.size(); ++i)
    strings[dictionary.key(i)] = dictionary[i].string();
  return strings;
}

// How a host transfer differs from the first on its channel, or empty.
std::string TransferDifference(Op op, Op first) {
  if (op.opcode() != first.opcode()) {
    return Format("is used by both a {} and a {}", first.opcode(), op.opcode());
  }
  if (Payload(op) != Payload(first)) {
    return Format("carries both `{}` and `{}`", Payload(first), Payload(op));
  }
  const Attribute attributes = op.attribute("frontend_attributes"_key);
  const Attribute wanted = first.attribute("frontend_attributes"_key);
  if (attributes.size() != wanted.size() || SortedStrings(attributes) != SortedStrings(wanted)) {
    return "is used with different `frontend_attributes`";
  }
  if (op.string("backend_config"_key) != first.string("backend_config"_key)) {
    return "is used with different values of `backend_config`";
  }
  return "";
}

struct HostChannels {
  std::map<int64_t, Op> first_use;
};

void CheckHostTransfer(Op op, Context& context) {
  const Attribute channel = op.attribute("channel_id"_key);
  if (!context.module().is_hlo() || !channel || !op.flag("is_host_transfer"_key)) return;
  const Op first =
      context.state<HostChannels>().first_use.emplace(channel.integer(), op).first->second;
  const std::string difference = TransferDifference(op, first);
  if (difference.empty()) return;
  context
      .Report(kChannel, op.place("channel_id"_key), "host channel {} {}", channel.integer(),
              difference)
      .Note(first.place("channel_id"_key), "`{}` uses it first", first)
      .Help("give this transfer a `channel_id` of its own");
}

const OpCheck kHostTransferCheck(kChannel, {"send", "recv"}, CheckHostTransfer);

struct AllReduces {
  Op first;
  bool is_reported = false;
};

void CheckConstrainLayout(Op op, Context& context) {
  AllReduces& seen = context.state<AllReduces>();
  if (!context.module().is_hlo() || seen.is_reported) return context.Vouch();
  if (!seen.first) seen.first = op;
  const bool is_constrained = op.flag("constrain_layout"_key);
  if (is_constrained == seen.first.flag("constrain_layout"_key)) return context.Vouch();
  seen.is_reported = true;
  context
      .Report(kConstrainLayout, op.place("constrain_layout"_key),
              "all-reduce `{}` has `constrain_layout=true`, but `{}` does not",
              is_constrained ? op : seen.first, is_constrained ? seen.first : op)
      .Note(seen.first.place("constrain_layout"_key), "`{}` is the module's first all-reduce",
            seen.first)
      .Help("set it on all of the module's all-reduces, or on none");
}

const OpCheck kConstrainLayoutCheck(kConstrainLayout, {"all-reduce", "all-reduce-start"},
                                    CheckConstrainLayout);

}  // namespace
}  // namespace hlocheck::structure

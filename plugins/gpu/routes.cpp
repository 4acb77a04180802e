#include "routes.h"

#include <map>
#include <set>

namespace hlocheck::gpu {
namespace {

const Rule kTransferPairs({
    .name = "transfer-pairs",
    .summary = "A scheduled `send` or `recv` has source-target pairs that can all run at once.",
    .explanation = "They stand in the frontend attribute `_xla_send_recv_source_target_pairs`. No "
                   "device may be the source or the target of two, and they may form no ring, in "
                   "which every device would wait for the next. Transfers to and from the host, "
                   "and those marked `_xla_send_recv_pipeline`, are exempt.",
    .example = "out = (f32[8], u32[], token[]) send(x, order), channel_id=1, "
               "frontend_attributes={_xla_send_recv_source_target_pairs={{0,1},{1,2},{2,0}}}",
});

// A send and its recv have the same pairs, which are one mistake.
struct JudgedRoutes {
  std::set<std::string_view> texts;
};

void CheckRoutes(Op op, Context& context) {
  if (!IsRoutedTransfer(op)) return;
  const std::string_view text = RoutesText(op);
  if (!text.empty() && !context.state<JudgedRoutes>().texts.insert(text).second) return;
  const Place place = op.place("frontend_attributes"_key);
  if (text.empty()) {
    context
        .Report(kTransferPairs, op.opcode_place(), "{} `{}` does not say which devices it joins",
                op.opcode(), op)
        .Help("add `frontend_attributes={_xla_send_recv_source_target_pairs={{0,1}}}`");
  } else if (const std::optional routes = ParseRoutes(text); !routes) {
    context.Report(kTransferPairs, place, "`{}` is no list of source-target pairs", text)
        .Help("write pairs of device numbers, such as `{{0,1},{1,2}}`");
  } else if (const std::string clash = FindClash(*routes); !clash.empty()) {
    context.Report(kTransferPairs, place, "in the pairs of {} `{}`, {}", op.opcode(), op, clash)
        .Help("split the pairs over two transfers, or use a `collective-permute`");
  }
}

const OpCheck kRoutesCheck(kTransferPairs, {"send", "recv"}, CheckRoutes);

}  // namespace

bool IsRoutedTransfer(Op op) {
  return op.is("send"_op, "recv"_op) && op.module().is_hlo() &&
         op.module().attribute("is_scheduled"_key).flag() && !op.flag("is_host_transfer"_key) &&
         !IsPipelined(op);
}

std::string FindClash(const std::vector<Route>& routes) {
  std::map<int64_t, int64_t> next;
  std::set<int64_t> targets;
  for (const auto [source, target] : routes) {
    if (!next.emplace(source, target).second) return Format("device {} sends twice", source);
    if (!targets.insert(target).second) return Format("device {} receives twice", target);
  }
  // What is left are chains and rings, and only a chain has a start.
  for (const Route route : routes) {
    if (targets.contains(route.source)) continue;
    for (auto link = next.extract(route.source); link;) link = next.extract(link.mapped());
  }
  return next.empty() ? "" : Format("device {} is on a ring", next.begin()->first);
}

}  // namespace hlocheck::gpu

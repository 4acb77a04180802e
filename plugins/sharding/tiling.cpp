#include "tiling.h"

#include <algorithm>

#include "grid.h"

namespace hlocheck::sharding {
namespace {

const Rule kMalformedString({
    .name = "malformed-string",
    .severity = Severity::kWarning,
    .summary = "An `mhlo.sharding` string is an HLO sharding that suits its value.",
    .explanation = "StableHLO's verifier does not read these strings. The module fails later, when "
                   "it is converted to HLO.",
    .example = "%0 = stablehlo.negate %x {mhlo.sharding = \"{devices=[2,1]}\"} : tensor<8x6xf32>",
});

void AddLeafTypes(const Shards& shards, std::vector<Type>& leaves) {
  for (const Shard shard : shards) leaves.push_back(shard.type());
}

}  // namespace

TilingChecker::TilingChecker(Context& context)
    : context_(context),
      is_hlo_(context.module().is_hlo()),
      count_place_(context.module().place(PartitionCountKey(context.module()))),
      device_count_(context.module().attribute(PartitionCountKey(context.module())).integer()) {
  if (device_count_ <= 1) device_count_ = 0;
}

void TilingChecker::CheckResults(Op op, Attribute written, Place place) {
  const auto judge = [&] { return JudgeResults(op, Sharding::Read(written, op.computation())); };
  if (op.results().size() != 1) return Report(judge(), place);
  const auto [found, is_new] = judged_.try_emplace(PairOf(written.id(), op.type().id()));
  if (is_new) found->second = judge();
  Report(found->second, place);
}

void TilingChecker::CheckInSignature(Computation function, Attribute written, const Shards& shards,
                                     Place place) {
  std::vector<Type> leaves;
  AddLeafTypes(shards, leaves);
  Report(JudgeLeaves(Sharding::Read(written, function), leaves, "the value"), place);
}

TilingChecker::Judgement TilingChecker::JudgeResults(Op op, Sharding sharding) {
  // These ops' results are arranged otherwise in HLO, and their strings follow HLO.
  const bool is_rearranged = !is_hlo_ && op.is("infeed"_op, "outfeed"_op, "send"_op, "recv"_op);
  if (is_rearranged || op.results().empty() || (op.results().size() == 1 && op.type().is_token())) {
    return JudgeLeaves(sharding, {}, {});
  }
  if (is_hlo_ && sharding.is_tuple() && !op.type().is_tuple()) {
    return {Fault(kArity, "`{}` is a tuple's sharding, but `{}` is no tuple", sharding, op.type())
                .Help("write one sharding, in one pair of braces")};
  }
  // Where one untiled sharding stands for all the leaves, their types do not matter.
  if (!sharding.is_tuple() && !sharding.is_tiled()) {
    const bool is_empty = op.type().is_tuple() && op.type().members().empty();
    return JudgeLeaves(sharding, is_empty ? std::vector<Type>() : std::vector{op.type()}, {});
  }
  std::vector<Type> leaves;
  for (const Value result : op.results()) AddLeafTypes(ShardsOf(result), leaves);
  return JudgeLeaves(sharding, leaves,
                     op.results().size() == 1 ? Format("`{}`", op.type()) : "the op");
}

// `whole` names what has the leaves. If it is empty, their number is not checked.
TilingChecker::Judgement TilingChecker::JudgeLeaves(Sharding sharding,
                                                    const std::vector<Type>& leaves,
                                                    std::string_view whole) {
  if (sharding.kind() == HLOCHECK_SHARDING_UNREADABLE) {
    return {Fault(kMalformedString, "it cannot be read: {}", sharding.problem())};
  }
  const size_t count = sharding.elements().size();
  const bool is_for_empty_tuple = leaves.empty() && count == 1;
  if (sharding.is_tuple() && count != leaves.size() && !is_for_empty_tuple && !whole.empty()) {
    return {Fault(kArity, "the sharding has {}, but {} has {}", Counted(count, "element"), whole,
                  Counted(leaves.size(), "array"))
                .Help("write one flat list, with a sharding for each array however deep it is")};
  }
  Judgement judgement;
  for (size_t i = 0; i < leaves.size(); ++i) {
    const Sharding own = sharding.is_tuple() ? sharding.elements()[i] : sharding;
    const auto located = [&](Fault fault) {
      return std::move(fault).In(leaves.size() > 1 ? Format("element {}", i) : "");
    };
    if (MaybeFault fault = JudgeRank(own, leaves[i])) return {located(*fault)};
    if (i != 0 && !sharding.is_tuple()) continue;
    if (MaybeFault fault = JudgeDevices(own, device_count_)) return {located(*fault)};
    if (MaybeFault fault = JudgeFilling(own); fault && !judgement.fault) {
      judgement.fault = located(*fault);
    }
    if (!own.is_tiled() || device_count_ == 0) continue;
    if (SaturatingProduct(own.grid()) == device_count_) {
      has_full_grid_ = true;
    } else if (!judgement.miscounted) {
      judgement.miscounted = own;
    }
  }
  return judgement;
}

void TilingChecker::Report(const Judgement& judgement, Place place) {
  if (judgement.miscounted) {
    miscounts_.push_back({*judgement.miscounted, place});
  } else if (judgement.fault) {
    Report(*judgement.fault, place);
  }
}

void TilingChecker::Report(Fault fault, Place place) const {
  if (is_hlo_) return fault.Report(context_, place);
  if (fault.rule != &kUnfilledGrid) fault.rule = &kMalformedString;
  std::move(fault).In("`mhlo.sharding`").Report(context_, place);
}

void TilingChecker::ReportMiscounts() const {
  if (miscounts_.empty()) return;
  const auto cells = [](const Miscount& found) { return SaturatingProduct(found.sharding.grid()); };
  const int64_t first = cells(miscounts_.front());
  const Key key = PartitionCountKey(context_.module());
  // Where all the shardings agree with each other, the one mistake is the module's count.
  if (!has_full_grid_ && miscounts_.size() > 1 &&
      std::ranges::count(miscounts_, first, cells) == std::ssize(miscounts_)) {
    Fault(is_hlo_ ? kDevices : kMalformedString,
          "`{}` is {}, but all {} tiled shardings are over {}", key, device_count_,
          miscounts_.size(), Counted(first, "device"))
        .Note(miscounts_.front().place, "the first is here")
        .Report(context_, count_place_);
    return;
  }
  for (const Miscount& miscount : miscounts_) {
    const bool can_copy = cells(miscount) > 0 && device_count_ % cells(miscount) == 0;
    Report(Fault(kDevices, "`{}` has a grid of {}, but the module has {}", miscount.sharding,
                 Counted(cells(miscount), "device"), device_count_)
               .Note(count_place_, Format("`{}` is set here", key))
               .Help(can_copy ? "give the spare devices copies, with a last grid dimension that is "
                                "marked `last_tile_dim_replicate`"
                              : ""),
           miscount.place);
  }
}

}  // namespace hlocheck::sharding

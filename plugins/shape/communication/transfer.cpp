// Transfers to and from other devices and the host, and the tokens that order them.
#include "../frame/precision.h"
#include "../guards/family.h"
#include "devices.h"
#include "pairing.h"

namespace shape {
namespace {

bool RequireToken(const CheckedOp& op, const Operand& operand, const Rule& rule = kOperand) {
  return operand.is_token() ||
         op.Fail(rule, operand, "{} needs a token, but {}", op, operand.described())
             .Help("take one from an earlier transfer, or make one with after-all");
}

// The declared tuple is all that says what a receiving op gets. `rest` is what follows the data.
bool RequireDeclaredData(const CheckedOp& op, std::string_view rest) {
  if (op.declared().member_count() != 0) return true;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but produces `(DATA, {})`", op,
                 op.declared(), rest);
}

bool BecomesPending(const CheckedOp& op, const Shape& data) {
  RequireToken(op, op.input(op.input_count() - 1), kDoubtfulCommunication);
  const Shape parts[] = {data, op.scalar("u32"_element), Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

bool BecomesReceived(const CheckedOp& op, const Shape& data) {
  const Shape parts[] = {data, Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

// StableHLO's channels have a direction.
bool RequireChannelType(const CheckedOp& op) {
  constexpr std::string_view kDirections[] = {"device to device", "device to host",
                                              "host to device"};
  const bool is_host = op.flag("is_host_transfer"_key);
  const int64_t wanted = !is_host ? 1 : op.is("send"_op) ? 2 : 3;
  const int64_t found = op.integer("channel_type"_key);
  return found == wanted ||
         op.Citing("C5").Fail(kAttribute, op.place("channel_type"_key),
                              "{} {} `is_host_transfer` needs channel type {} ({}), but has {}", op,
                              is_host ? "with" : "without", wanted, kDirections[wanted - 1], found);
}

bool RequireRoute(const CheckedOp& op) {
  RequirePairs(op.Advising(), 1);
  return RequireChannelType(op);
}

// In StableHLO a receiving op has a result for each tensor, and then a token.
bool RequireTensorsThenToken(const CheckedOp& op) {
  const size_t count = op.results().size();
  const bool is_infeed = op.is("infeed"_op);
  const auto fail = [&](const char* constraint, std::string_view found) -> bool {
    return op.Citing(is_infeed ? constraint : nullptr)
        .Fail(kResult, op.type_place(), "{} produces tensors and then a token, but declares {}", op,
              found);
  };
  if (count == 0) return fail("C1", "no result");
  for (size_t i = 0; i < count; ++i) {
    const bool is_last = i + 1 == count;
    if (op.declared(i).is_token() == is_last) continue;
    return fail(is_last ? "C3" : "C2", Format("`{}` for result {}", op.declared(i), i));
  }
  return true;
}

bool RequireInfeedLayouts(const CheckedOp& op) {
  const Attribute layouts = op.attribute("layout"_key);
  const size_t count = op.results().size() - 1;
  return !layouts || layouts.size() == count ||
         op.Fail(kAttribute, op.place("layout"_key), "`layout` has {}, but {} receives {}",
                 Counted(layouts.size(), "list"), op, Counted(count, "tensor"));
}

bool CheckSend(const CheckedOp& op) {
  return op.is_stablehlo() ? RequireRoute(op) : BecomesPending(op, op.input(0));
}

bool CheckSendDone(const CheckedOp& op) {
  return RequireStarted(op, 0) && op.Becomes(Shape::Token());
}

bool CheckRecv(const CheckedOp& op) {
  if (op.is_stablehlo()) return RequireRoute(op) && RequireTensorsThenToken(op);
  return RequireDeclaredData(op, "u32[], token[]") && BecomesPending(op, op.declared().member(0));
}

bool CheckRecvDone(const CheckedOp& op) {
  return RequireStarted(op, 1) && BecomesReceived(op, op.input(0).member(0));
}

bool CheckInfeed(const CheckedOp& op) {
  if (op.is_stablehlo()) return RequireTensorsThenToken(op) && RequireInfeedLayouts(op);
  return RequireToken(op, op.input(0)) && RequireDeclaredData(op, "token[]") &&
         BecomesReceived(op, op.declared().member(0));
}

bool RequireOutfeedShape(const CheckedOp& op) {
  const Attribute attribute = op.attribute("outfeed_shape"_key);
  if (!attribute) return true;
  const Shape stated(attribute.type(), attribute.layout());
  const Operand data = op.input(0);
  if (op.Match(stated, data, op.passed_leeway())) return true;
  const Difference difference = op.Locate(stated, data, op.passed_leeway());
  return op
      .Fail(difference.is_in_layout ? kLayout : kAttribute, op.place("outfeed_shape"_key),
            "`outfeed_shape` is `{}`, but `{}` is `{}`{}", difference.left_text(), data.name(),
            difference.right_text(), difference.where)
      .Note(data.value.place(), "`{}` is defined here", data.name());
}

bool CheckOutfeed(const CheckedOp& op) {
  if (op.is_stablehlo()) return true;
  return RequireToken(op, op.input(1)) && RequireOutfeedShape(op) && op.Becomes(Shape::Token());
}

// HLO lets it wait for any value, and not only for tokens.
bool CheckAfterAll(const CheckedOp& op) {
  return op.is_stablehlo() || (RequireOnePrecision(op) && op.Becomes(Shape::Token()));
}

bool CheckAddDependency(const CheckedOp& op) {
  if (op.is_stablehlo()) return op.Produces(op.input(0), kExact);
  return RequireToken(op, op.input(1)) && RequireOnePrecision(op) && op.Becomes(op.input(0));
}

bool CheckDomain(const CheckedOp& op) { return op.Produces(op.input(0)); }

const OpCheck kSend(kIgnoredResult, {"send"}, Run<CheckSend>);
const OpCheck kSendDone(kIgnoredResult, {"send-done"}, Run<CheckSendDone>);
const OpCheck kRecv(kIgnoredResult, {"recv"}, Run<CheckRecv>);
const OpCheck kRecvDone(kIgnoredResult, {"recv-done"}, Run<CheckRecvDone>);
const OpCheck kInfeed(kOperand, {"infeed"}, Run<CheckInfeed>);
const OpCheck kOutfeed(kOperand, {"outfeed"}, Run<CheckOutfeed>);
const OpCheck kAfterAll(kIgnoredResult, {"after-all"}, Run<CheckAfterAll>);
const OpCheck kAddDependency(kOperand, {"add-dependency"}, Run<CheckAddDependency>);
const OpCheck kDomain(kResult, {"domain"}, Run<CheckDomain>);

}  // namespace
}  // namespace shape

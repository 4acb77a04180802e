// Transfers to and from other devices and the host, and the tokens that order them.
#include "devices.h"
#include "family.h"
#include "pairing.h"
#include "precision.h"

namespace shape {
namespace {

bool RequireToken(const Subject& op, const Operand& operand, const Rule& rule = kOperand) {
  return operand.is_token() ||
         op.Fail(rule, operand, "{} needs a token, but {}", op, operand.described())
             .Help("take one from an earlier transfer, or make one with after-all");
}

// The declared tuple is all that says what a receiving op gets. `rest` is what follows the data.
bool RequireDeclaredData(const Subject& op, std::string_view rest) {
  if (op.declared().member_count() != 0) return true;
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but produces `(DATA, {})`", op,
                 op.declared(), rest);
}

bool BecomesPending(const Subject& op, const Shape& data) {
  RequireToken(op, op.input(op.input_count() - 1), kDoubtfulCommunication);
  const Shape parts[] = {data, op.scalar("u32"_element), Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

bool BecomesReceived(const Subject& op, const Shape& data) {
  const Shape parts[] = {data, Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

bool CheckSend(const Subject& op) { return BecomesPending(op, op.input(0)); }

bool CheckSendDone(const Subject& op) {
  return RequireStarted(op, 0) && op.Becomes(Shape::Token());
}

bool CheckRecv(const Subject& op) {
  return RequireDeclaredData(op, "u32[], token[]") && BecomesPending(op, op.declared().member(0));
}

bool CheckRecvDone(const Subject& op) {
  return RequireStarted(op, 1) && BecomesReceived(op, op.input(0).member(0));
}

bool CheckInfeed(const Subject& op) {
  return RequireToken(op, op.input(0)) && RequireDeclaredData(op, "token[]") &&
         BecomesReceived(op, op.declared().member(0));
}

bool RequireOutfeedShape(const Subject& op) {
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

bool CheckOutfeed(const Subject& op) {
  return RequireToken(op, op.input(1)) && RequireOutfeedShape(op) && op.Becomes(Shape::Token());
}

// HLO lets it wait for any value, and not only for tokens.
bool CheckAfterAll(const Subject& op) {
  return RequireOnePrecision(op) && op.Becomes(Shape::Token());
}

bool CheckAddDependency(const Subject& op) {
  return RequireToken(op, op.input(1)) && RequireOnePrecision(op) && op.Becomes(op.input(0));
}

bool CheckDomain(const Subject& op) { return op.Produces(op.input(0)); }

const OpCheck kSend(kIgnoredResult, {"send"}, Infer<CheckSend>);
const OpCheck kSendDone(kIgnoredResult, {"send-done"}, Infer<CheckSendDone>);
const OpCheck kRecv(kIgnoredResult, {"recv"}, Infer<CheckRecv>);
const OpCheck kRecvDone(kIgnoredResult, {"recv-done"}, Infer<CheckRecvDone>);
const OpCheck kInfeed(kOperand, {"infeed"}, Infer<CheckInfeed>);
const OpCheck kOutfeed(kOperand, {"outfeed"}, Infer<CheckOutfeed>);
const OpCheck kAfterAll(kIgnoredResult, {"after-all"}, Infer<CheckAfterAll>);
const OpCheck kAddDependency(kOperand, {"add-dependency"}, Infer<CheckAddDependency>);
const OpCheck kDomain(kResult, {"domain"}, Infer<CheckDomain>);

}  // namespace
}  // namespace shape

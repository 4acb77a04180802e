// Sends and receives. Each starts with (data, context, token), and a second op completes it.
#include "family.h"

namespace shape {
namespace {

bool BecomesPending(const Subject& op, const Shape& data) {
  const Shape parts[] = {data, op.scalar("u32"_element), Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

bool CheckSend(const Subject& op) { return BecomesPending(op, op.input(0)); }

bool CheckSendDone(const Subject& op) { return op.Becomes(Shape::Token()); }

bool CheckRecv(const Subject& op) {
  const Shape declared = op.declared();
  if (declared.member_count() != 0) return BecomesPending(op, declared.member(0));
  op.Suspect({});
  return op.Fail(kResult, op.type_place(), "{} declares `{}` but produces `(DATA, u32[], token[])`",
                 op, declared);
}

bool CheckRecvDone(const Subject& op) {
  const Operand pending = op.input(0);
  if (pending.member_count() == 0) {
    return op.Fail(kOperand, pending, "{} needs the tuple that a recv produces, but {}", op,
                   pending.described());
  }
  const Shape parts[] = {pending.member(0), Shape::Token()};
  return op.Becomes(Shape::Tuple(parts));
}

const OpCheck kSend(kIgnoredResult, {"send"}, Infer<CheckSend>);
const OpCheck kSendDone(kIgnoredResult, {"send-done"}, Infer<CheckSendDone>);
const OpCheck kRecv(kIgnoredResult, {"recv"}, Infer<CheckRecv>);
const OpCheck kRecvDone(kIgnoredResult, {"recv-done"}, Infer<CheckRecvDone>);

}  // namespace
}  // namespace shape

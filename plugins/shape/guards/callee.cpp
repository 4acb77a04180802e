#include "callee.h"

namespace shape {
namespace {

// A parameter of the wrong shape has mostly tripped the op that reads it, which has been reported.
bool IsAlreadyReported(Value parameter) {
  const List<Op> users = parameter.users();
  return !users.empty() && !users.front().is_malformed() && !users.front().passed();
}

}  // namespace

std::string Callee::text() const {
  if (!computation_.is_region()) return Format("{} `{}`", role_, computation_.name());
  if (!op_.is("conditional"_op)) return Format("the {}", role_);
  return Format("{} {}", role_, index_);
}

Fault& Callee::NoteInside(Place place, std::string_view note) const {
  const bool is_shown = !computation_.is_region() || !computation_.is_implicit();
  return is_shown ? op_.fault().Note(place, "{}", note) : op_.fault();
}

bool Callee::RequireParameterCount(size_t count) const {
  if (parameter_count() == count) return true;
  op_.Fail(kSignature, op_.opcode_place(), "{} takes {}, but {} passes it {}", *this,
           Counted(parameter_count(), parameter_noun()), op_, count);
  return NoteInside(computation_.place(),
                    computation_.is_region() ? "the region starts here"
                                             : Format("`{}` is defined here", computation_.name()));
}

bool Callee::RequireResultCount(size_t count) const {
  if (result_count() == count) return true;
  op_.Fail(kSignature, op_.opcode_place(), "{} returns {}, but {} needs {}", *this,
           Counted(result_count(), "value"), op_, count);
  return computation_.root() && NoteInside(computation_.root().opcode_place(), "it returns here");
}

bool Callee::RequireParameter(size_t index, const Shape& expected, Leeway leeway,
                              const Operand& source) const {
  const Shape found = parameter(index);
  if (op_.Match(found, expected, leeway)) return true;
  const Value value = computation_.parameters()[index];
  if (IsAlreadyReported(value)) return false;
  const Difference difference = op_.Locate(found, expected, leeway);
  op_.Fail(difference.is_in_layout ? kLayout : kSignature, op_.operand_place(source.index),
           "{} {} of {} is `{}`, but `{}` gives it `{}`{}", parameter_noun(), index, *this,
           difference.left_text(), source.name(), difference.right_text(), difference.where);
  return NoteInside(value.place(), Format("the {} is declared here", parameter_noun()));
}

bool Callee::FailParameter(size_t index, std::string_view expected) const {
  const Value value = computation_.parameters()[index];
  if (IsAlreadyReported(value)) return false;
  op_.Fail(kSignature, op_.opcode_place(), "{} {} of {} is `{}`, but {} needs {}", parameter_noun(),
           index, *this, parameter(index), op_, expected);
  return NoteInside(value.place(), Format("the {} is declared here", parameter_noun()));
}

bool Callee::RequireResultAt(size_t index, const Shape& expected, Leeway leeway) const {
  return op_.Match(result(index), expected, leeway) || FailResult(Format("`{}`", expected), index);
}

bool Callee::RequirePassedOn() const {
  const Value root = computation_.results().front();
  // Another plugin has found the root's type wrong, and has not said which is right.
  if (!SignatureTypes::IsReliable(root) && !op_.is_corrected(root)) return false;
  if (op_.PassesOn(result())) return true;
  op_.fault().notes.clear();
  return op_.fault().Note(root.place(), "{} returns `{}`", *this, NameOf(root));
}

Fault& Callee::FailResult(std::string_view expected, size_t index) const {
  op_.Fail(kSignature, op_.opcode_place(), "{} returns `{}`{}, but {} needs {}", *this,
           result(index), result_count() > 1 ? Format(" as value {}", index) : "", op_, expected);
  return NoteInside(computation_.results()[index].place(), "its result is defined here");
}

}  // namespace shape

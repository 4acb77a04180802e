#include "subject.h"

#include "precision.h"

namespace shape {

void Subject::Revise(Value value, Shape& shape) const {
  const Revision& revision = *workspace_->ledger.Find(value);
  if (!revision.shape.is_known()) attempt_->met_unknown = true;
  if (!revision.is_binding) attempt_->corrected = value;
  if (revision.is_binding || attempt_->uses_corrections) shape = revision.shape;
}

bool Subject::Produces(const Shape& inferred, Leeway leeway) const {
  if (!RequireOnePrecision(*this)) return false;
  return Match(declared(), inferred, leeway) || FailResult(inferred, leeway);
}

bool Subject::FailResult(const Shape& inferred, Leeway leeway) const {
  Suspect(inferred);
  const Difference difference = Locate(declared(), inferred, leeway);
  Fail(difference.is_in_layout ? kLayout : kResult, type_place(),
       "{} declares `{}` but produces `{}`{}", *this, difference.left_text(),
       difference.right_text(), difference.where);
  if (difference.is_in_layout) return fault().Help("a change of layout takes a copy");
  if (difference.is_in_precision) fault().Help("a change of precision takes a convert");
  if (input_count() == 0 || input_count() > 2) return false;
  for (size_t i = 0; i < input_count(); ++i) {
    if (i == 0 || operand(i) != operand(0)) {
      fault().Note(operand(i).place(), "{}", input(i).described());
    }
  }
  return false;
}

bool Subject::Becomes(const Shape& inferred) const {
  if (!Match(declared(), inferred, passed_leeway())) {
    attempt_->revision = {workspace_->ledger.Keep(inferred), true};
  }
  const Attribute replaced = attribute("written_type"_key);
  const Shape written = replaced ? Shape(replaced.type()) : declared();
  if (Match(written, inferred)) return true;
  const Difference difference = Locate(written, inferred);
  Fail(kIgnoredResult, type_place(), "{} declares `{}` but produces `{}`{}", *this,
       difference.left_text(), difference.right_text(), difference.where)
      .Help("XLA ignores the declared shape and goes on with `{}`", inferred);
  return true;
}

void Subject::Suspect(const Shape& meant) const {
  attempt_->revision = {workspace_->ledger.Keep(meant), false};
}

Fault& Subject::AddFault(const Rule& rule, Place place, std::string message) const {
  if (constraint_ != nullptr && module().is_stablehlo()) {
    const std::string_view name = spelling();
    message += Format("; see {} ({})", name.substr(name.find('.') + 1), constraint_);
  }
  return attempt_->faults.emplace_back(Fault{&rule, place, std::move(message)});
}

Fault& Subject::AddFault(const Rule& rule, const Operand& culprit, std::string message) const {
  return AddFault(rule, operand_place(culprit.index), std::move(message))
      .Note(culprit.value.place(), "`{}` is defined here", culprit.name());
}

}  // namespace shape

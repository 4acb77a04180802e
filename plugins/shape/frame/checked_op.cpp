#include "checked_op.h"

#include "derivation.h"
#include "precision.h"

namespace shape {

std::string IntList::described() const {
  if (operand == kNone) return AttributeText(op, key, *this);
  return Format("`{}` (`{}`)", NameOf(op.operand(operand)), ListText(op.module(), *this));
}

void CheckedOp::Correct(Value value, Shape& shape) const {
  const Correction& correction = *workspace_->corrections.Find(value);
  if (!correction.shape.is_known()) attempt_->met_unknown = true;
  if (!correction.is_binding) attempt_->corrected = value;
  if (correction.is_binding || attempt_->uses_corrections) shape = correction.shape;
}

bool CheckedOp::Produces(const Shape& inferred, Leeway leeway) const {
  return (is_hlo() ? RequireOnePrecision(*this) : RequireResultCount(1)) &&
         ProducesAt(0, inferred, leeway);
}

bool CheckedOp::RequireResultCount(size_t count) const {
  return results().size() == count || Fail(kResult, type_place(), "{} declares {} but produces {}",
                                           *this, Counted(results().size(), "result"), count);
}

bool CheckedOp::FailResult(size_t index, const Shape& inferred, Leeway leeway) const {
  Suspect(inferred, index);
  const Difference difference = Locate(declared(index), inferred, leeway);
  const bool cites_element = difference.is_in_element && element_constraint_ != nullptr;
  Citing(cites_element ? element_constraint_ : constraint_)
      .Fail(difference.is_in_layout ? kLayout : kResult, type_place(),
            "{} declares `{}`{} but produces `{}`{}", *this, difference.left_text(),
            results().size() > 1 ? Format(" for result {}", index) : "", difference.right_text(),
            difference.where);
  if (difference.is_in_layout) return fault().Help("a change of layout takes a copy");
  if (difference.is_in_precision) fault().Help("a change of precision takes a convert");
  if (!difference.is_in_element) fault().Help("{}", DerivationOf(*this));
  if (input_count() == 0 || input_count() > 2) return false;
  for (size_t i = 0; i < input_count(); ++i) {
    if (i == 0 || operand(i) != operand(0)) {
      fault().Note(operand(i).place(), "{}", input(i).described());
    }
  }
  return false;
}

bool CheckedOp::Becomes(const Shape& inferred) const {
  if (!Match(declared(), inferred, passed_leeway())) {
    attempt_->correction = {workspace_->corrections.Keep(inferred), true};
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

void CheckedOp::Suspect(const Shape& meant, size_t index) const {
  if (is_advising_ || index >= results().size()) return;
  attempt_->correction = {workspace_->corrections.Keep(meant), false};
  attempt_->corrected_result = index;
}

Fault& CheckedOp::AddFault(const Rule& rule, Place place, std::string message) const {
  const bool is_in_element = &rule == &kElementType || &rule == &kMixedPrecision;
  const char* cited =
      is_in_element && element_constraint_ != nullptr ? element_constraint_ : constraint_;
  if (cited != nullptr) message += Citation(*this, cited);
  return attempt_->faults.emplace_back(
      Fault{is_advising_ ? &kSpecification : &rule, place, std::move(message)});
}

Fault& CheckedOp::AddFault(const Rule& rule, const Operand& culprit, std::string message) const {
  Fault& added = AddFault(rule, operand_place(culprit.index), std::move(message));
  // The arguments of a region that the reader made from shorthand have no text to point at.
  const Computation home = culprit.value.computation();
  if (home.is_region() && home.is_implicit()) return added;
  return added.Note(culprit.value.place(), "`{}` is defined here", culprit.name());
}

}  // namespace shape

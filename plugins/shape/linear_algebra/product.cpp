#include "product.h"

#include "../guards/operands.h"

namespace shape {
namespace {

const Rule kProductType({
    .name = "product-type",
    .severity = Severity::kOff,
    .summary = "A dot or convolution yields its operands' kind of number, and no narrower integer.",
    .explanation =
        "Older XLA releases, and back ends built on them, only widen the result. Convert "
        "the operands or the result.",
    .example = "x = s8[4] parameter(0)\n"
               "y = f32[] dot(x, x), lhs_contracting_dims={0}, rhs_contracting_dims={0}",
});

Element Wider(Element a, Element b) {
  const auto record = [](Element element) {
    return detail::RecordAt<hlocheck_element>(element.abi_module()->elements, element.id());
  };
  return a == b || detail::IsWider(record(a), record(b)) ? a : b;
}

void AdviseOnProductType(const CheckedOp& op, Element natural, Element declared) {
  const bool is_narrower = natural.is_integer() && declared.bits() < natural.bits();
  if ((natural.kind() == declared.kind() && !is_narrower) || !op.context().enabled(kProductType)) {
    return;
  }
  op.Fail(kProductType, op.type_place(), "{} of `{}` operands declares `{}` elements", op, natural,
          declared)
      .Help("declare {} elements{}, and convert the result",
            KindsText(op.module(), 1U << natural.kind()),
            natural.is_integer() ? Format(" of {} bits or more", natural.bits()) : "");
}

}  // namespace

bool RequirePrecisions(const CheckedOp& op) {
  if (op.is_hlo()) return true;
  const size_t count = op.attribute("operand_precision"_key).size();
  return count <= 2 ||
         op.Fail(kAttribute, op.place("operand_precision"_key),
                 "`precision_config` has {} entries, but {} has 2 factors", count, op);
}

bool ProducesProducts(const CheckedOp& op, const Shape& lhs, const Shape& rhs, const Dims& dims) {
  const Element natural = Wider(lhs.element(), rhs.element());
  const Element chosen = op.type().is_array() ? op.type().element() : natural;
  if (chosen != natural && !natural.is_quantized()) AdviseOnProductType(op, natural, chosen);
  return op.Produces(dims.Of(chosen), op.computed_leeway() | kAnyBound);
}

}  // namespace shape

#include "quantized_ops.h"

#include <algorithm>

#include "../frame/quantization.h"
#include "family.h"

namespace shape {
namespace {

const Rule kQuantization({
    .name = "quantization",
    .summary = "An op's quantized operands and result go together.",
    .explanation = "Their storage and expressed types must match, an op that only moves elements "
                   "keeps their scales, and per-axis scales follow their dimension.",
    .example = "%sum = stablehlo.add %x, %y : (tensor<4x!quant.uniform<i8:f32, 0.5>>, "
               "tensor<4xf32>)\n    -> tensor<4x!quant.uniform<i8:f32, 0.5>>",
});

// An operand or the result.
struct Party : Quantization {
  Party(const CheckedOp& op, size_t index) : Party(op.input(index), op.operand_place(index)) {
    operand = op.operand(index);
  }
  explicit Party(const CheckedOp& op) : Party(op.declared(), op.type_place()) {}

  Element element() const { return shape.element(); }
  bool is_quantized() const { return element().is_quantized(); }
  std::string text() const {
    return Format("{} is `{}`", operand ? Format("`{}`", NameOf(operand)) : "the result", shape);
  }

  Shape shape;
  Place place;
  Value operand;

 private:
  Party(const Shape& shape, Place place)
      : Quantization(shape.element()), shape(shape), place(place) {}
};

// Blames the second.
bool RequireOfBoth(const CheckedOp& op, bool holds, std::string_view need, const Party& a,
                   const Party& b) {
  return holds || op.Fail(kQuantization, b.place, "{} needs {}, but {} and {}", op, need, a, b);
}

bool RequireSameStorage(const CheckedOp& op, const Party& a, const Party& b) {
  return RequireOfBoth(op, a.element().component() == b.element().component(), "one storage type",
                       a, b);
}

bool RequireSameExpressed(const CheckedOp& op, const Party& a, const Party& b) {
  const auto expressed = [](const Party& party) {
    return party.is_quantized() ? party.element().expressed() : party.element();
  };
  return RequireOfBoth(op, expressed(a) == expressed(b), "one expressed type", a, b);
}

bool RequireAxis(const CheckedOp& op, const Party& party, int64_t axis, std::string_view reason) {
  return !party.is_per_axis() || party.axis() == axis ||
         op.Fail(kQuantization, party.place, "{} needs the scales along dimension {}, {}, but {}",
                 op, axis, reason, party);
}

// What dot_general and convolution both ask, under their own numbers.
struct ProductConstraints {
  const char* presence;
  const char* storage;
  const char* expressed;
  const char* granularity;
  const char* hybrid;
};

bool RequireQuantizedProduct(const CheckedOp& op, const ProductConstraints& cited) {
  const Party lhs(op, 0);
  const Party rhs(op, 1);
  const Party result(op);
  const CheckedOp presence = op.Citing(cited.presence);
  if (!RequireOfBoth(presence, rhs.is_quantized(),
                     "a quantized right operand if anything is quantized",
                     lhs.is_quantized() ? lhs : result, rhs) ||
      !RequireOfBoth(presence, lhs.is_quantized() == result.is_quantized(),
                     "its left operand and its result both quantized or neither", lhs, result)) {
    return false;
  }
  const CheckedOp expressing = op.Citing(lhs.is_quantized() ? cited.expressed : cited.hybrid);
  if (!RequireSameExpressed(expressing, lhs, rhs) ||
      !RequireSameExpressed(expressing, lhs, result)) {
    return false;
  }
  return !lhs.is_quantized() ||
         (RequireSameStorage(op.Citing(cited.storage), lhs, rhs) &&
          RequireOfBoth(op.Citing(cited.granularity), rhs.is_per_axis() || !result.is_per_axis(),
                        "a per-tensor result of a per-tensor right operand", rhs, result));
}

// The result has the scales and zero points of the operand, if both have them the same way.
bool RequireSameScales(const CheckedOp& op, const Party& input, const Party& result) {
  if (input.element() == result.element()) return true;
  bool holds = !input.is_per_tensor() || !result.is_per_tensor();
  if (input.is_per_axis() && result.is_per_axis()) {
    const size_t count = std::min(input.scale_count(), result.scale_count());
    for (size_t i = 0; holds && i < count; ++i) holds = result.HasEntryOf(i, input, i);
  }
  return RequireOfBoth(op, holds, "its operand's scales and zero points in its result", input,
                       result);
}

int64_t ElementsBeforeAxis(const Party& party) {
  return Shape::Array(party.element(), party.shape.dims().first(party.axis())).element_count();
}

bool HasQuantizedResult(const CheckedOp& op) {
  return op.is_stablehlo() && op.type().element().is_quantized();
}

// Whether the result's parameters can be relied on. If not, that is reported after the rule.
bool HasSoundResult(const CheckedOp& op) {
  return HasQuantizedResult(op) && (op.type_classes().Of(op.type()) & kMisquantized) == 0;
}

bool CheckQuantize(const CheckedOp& op) {
  const Shape result = op.declared();
  return op.Citing("C1").Produces(op.input(0).WithElement(result.element()),
                                  kCompatible | kAnyBound) &&
         (!HasQuantizedResult(op) ||
          RequireSameExpressed(op.Citing("C2"), Party(op, 0), Party(op)));
}

bool CheckDequantize(const CheckedOp& op) {
  const Operand input = op.input(0);
  return op.Citing("C1", "C2")
      .Produces(input.WithElement(input.element().expressed()), kCompatible | kAnyBound);
}

const OpCheck kQuantize(kQuantization, {"stablehlo.uniform_quantize"}, Run<CheckQuantize>);
const OpCheck kDequantize(kQuantization, {"stablehlo.uniform_dequantize"}, Run<CheckDequantize>);

}  // namespace

bool HasQuantizedValue(const CheckedOp& op) {
  return op.type_classes().has_quantized() &&
         (HasQuantizedResult(op) || op.input(0).element().is_quantized() ||
          op.input(1).element().is_quantized());
}

bool RequireQuantizedSum(const CheckedOp& op) {
  const Party lhs(op, 0);
  const Party rhs(op, 1);
  const Party result(op);
  for (const Party& other : {rhs, result}) {
    if (!RequireOfBoth(op.Citing("C2"), lhs.is_quantized() == other.is_quantized(),
                       "all of its values quantized or none", lhs, other)) {
      return false;
    }
  }
  for (const Party& other : {rhs, result}) {
    if (!RequireSameStorage(op.Citing("C3"), lhs, other) ||
        !RequireSameExpressed(op.Citing("C4"), lhs, other)) {
      return false;
    }
  }
  const Party& finer = rhs.is_per_axis() ? rhs : lhs;
  return RequireOfBoth(op.Citing("C5"), finer.is_per_axis() == result.is_per_axis(),
                       "a per-axis result exactly if an operand is per-axis", finer, result) &&
         RequireAxis(op.Citing("C6"), lhs, result.axis(), "as in its result") &&
         RequireAxis(op.Citing("C7"), rhs, result.axis(), "as in its result") &&
         RequireOfBoth(op, lhs.is_per_axis() == result.is_per_axis(),
                       "its per-axis operand on the left", lhs, rhs);
}

bool RequireQuantizedDot(const CheckedOp& op, const IntList& rhs_contracting) {
  if (!HasQuantizedValue(op)) return true;
  const Party rhs(op, 1);
  if (rhs.is_quantized() &&
      std::ranges::any_of(rhs.zero_points(), [](int64_t zero) { return zero != 0; })) {
    return op.Citing("C15").Fail(kQuantization, rhs.place,
                                 "{} needs zero points of 0 on the right, but {}", op, rhs);
  }
  if (rhs.is_per_axis() && std::ranges::count(rhs_contracting, rhs.axis()) != 0) {
    return op.Citing("C16").Fail(kQuantization, rhs.place,
                                 "{} contracts dimension {}, which has the scales: {}",
                                 rhs_contracting.described(), rhs.axis(), rhs);
  }
  return RequireQuantizedProduct(op, {"C14", "C17", "C18", "C19", "C20"});
}

bool RequireQuantizedConvolution(const CheckedOp& op, int64_t in_kernel, int64_t in_result) {
  constexpr std::string_view kReason = "which holds the output features";
  return RequireAxis(op.Citing("C29"), Party(op, 1), in_kernel, kReason) &&
         RequireAxis(op.Citing("C30"), Party(op), in_result, kReason) &&
         RequireQuantizedProduct(op, {"C28", "C31", "C32", "C33", "C34"});
}

bool RequireElementKept(const CheckedOp& op) {
  const Element element = op.input(0).element();
  const bool is_overlooked = element.is_quantized() || HasQuantizedResult(op);
  return op.Advising(is_overlooked).Produces(op.declared().WithElement(element)) || is_overlooked;
}

bool RequireQuantizedReshape(const CheckedOp& op) {
  if (!HasSoundResult(op)) return true;
  const Party input(op, 0);
  const Party result(op);
  if (!RequireSameScales(op.Citing("C1"), input, result)) return false;
  if (!input.is_per_axis() || !result.is_per_axis()) return true;
  const bool is_static = (input.shape.dynamic_dims() | result.shape.dynamic_dims()) == 0;
  const bool holds = SizesAgree(input.shape.size(input.axis()), result.shape.size(result.axis())) &&
                     (!is_static || ElementsBeforeAxis(input) == ElementsBeforeAxis(result));
  return RequireOfBoth(op.Citing("C3"), holds,
                       "the quantized dimension kept whole, with as many elements before it", input,
                       result);
}

bool RequireQuantizedTranspose(const CheckedOp& op, const IntList& order) {
  if (!HasSoundResult(op)) return true;
  const Party input(op, 0);
  const Party result(op);
  return RequireSameScales(op.Citing("C1"), input, result) &&
         RequireAxis(op.Citing("C4"), result,
                     std::ranges::find(order, input.axis()) - order.begin(),
                     "where the permutation puts the operand's");
}

bool RequireQuantizedBroadcast(const CheckedOp& op, const IntList& targets) {
  if (!HasSoundResult(op)) return true;
  const Party input(op, 0);
  const Party result(op);
  if (!input.is_per_axis() || !result.is_per_axis()) {
    const bool is_overlooked = !op.is("broadcast"_op);
    return RequireSameScales(op.Citing("C1").Advising(is_overlooked), input, result) ||
           is_overlooked;
  }
  if (!RequireAxis(op.Citing("C6"), result, targets[input.axis()], "where the operand's go"))
    return false;
  if (input.shape.size(input.axis()) != 1) return true;
  bool is_repeated = true;
  for (size_t i = 0; i < result.scale_count(); ++i) is_repeated &= result.HasEntryOf(i, input, 0);
  return RequireOfBoth(op.Citing("C6"), is_repeated,
                       "its operand's one scale and zero point throughout its result", input,
                       result);
}

}  // namespace shape

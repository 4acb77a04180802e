// Ops that give the same data another element type or layout.
#include <algorithm>

#include "../guards/family.h"

namespace shape {
namespace {

const Rule kComplexToReal({
    .name = "complex-to-real",
    .severity = Severity::kWarning,
    .summary = "A convert does not turn complex numbers into real ones.",
    .explanation =
        "It drops the imaginary part unasked, and older XLA releases reject it. Say what "
        "is meant with real, imag or abs.",
    .example = "z = c64[4] parameter(0)\nx = f32[4] convert(z)",
});

const Rule kBitcastSize({
    .name = "bitcast-size",
    .severity = Severity::kWarning,
    .summary = "A bitcast's result is as large as its operand.",
    .explanation =
        "Both are the same memory. XLA looks only after layout assignment, where this is "
        "an error of `shape.layout`; older releases always reject it.",
    .example = "x = f32[4] parameter(0)\nhalves = f16[4] bitcast(x)",
});

constexpr int64_t kHostMemorySpace = 5;
constexpr int kPointerBits = 64;

// XLA gives a boolean a whole byte.
int StorageBits(const CheckedOp& op, Element element) {
  if (element.is_quantized()) return element.component().bits();
  return element.is_bool() && op.is_hlo() ? 8 : element.bits();
}

bool IsOnHost(const Shape& shape) {
  return shape.is_array() && shape.layout() && shape.layout().memory_space() == kHostMemorySpace;
}

bool HaveSameLeadingDims(const Shape& a, const Shape& b) {
  for (size_t dim = 0; dim < std::min(a.rank(), b.rank()); ++dim) {
    if (!SizesAgree(a.size(dim), b.size(dim))) return false;
  }
  return true;
}

bool CheckConvert(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (!RequireArray(op, input) || !RequireArrayResult(op)) return false;
  const Element target = op.type().element();
  if (input.element().is_complex() && !target.is_complex()) {
    op.Fail(kComplexToReal, op.type_place(), "{} from `{}` to `{}` drops the imaginary part", op,
            input.element(), target)
        .Help("take real, imag or abs of `{}` first", input.name());
  }
  return op.Citing("C1").Produces(input.WithElement(target), op.computed_leeway() | kAnyBound);
}

bool CheckBitcastConvert(const CheckedOp& uncited) {
  const CheckedOp op = uncited.Citing("C1");
  const Operand input = op.input(0);
  if (!RequireArray(op, input) || !RequireArrayResult(op)) return false;
  const Element target = op.type().element();
  const int from = StorageBits(op, input.element());
  const int to = StorageBits(op, target);
  const auto [narrow, wide] = std::minmax(from, to);
  const bool mixes_complex = input.element().is_complex() != target.is_complex();
  if (mixes_complex || narrow == 0 || wide % narrow != 0) {
    return op.Citing(mixes_complex ? "C2" : "C1")
        .Fail(kElementType, op.type_place(), "{} cannot turn `{}` into `{}`: {}", op,
              input.element(), target,
              mixes_complex ? "only one is complex" : "neither width divides the other");
  }

  const int ratio = wide / narrow;
  if (from < to && (input.is_scalar() || !SizesAgree(input.size(input.rank() - 1), ratio))) {
    return op.Fail(kOperand, input,
                   "{} joins {} `{}` into each `{}`, so the last dimension must be {}, but {}", op,
                   ratio, input.element(), target, ratio, input.described());
  }
  Dims dims;
  for (size_t i = 0; i < input.rank() - (from < to ? 1 : 0); ++i) dims.AddFrom(input, i);
  if (from > to) dims.Add(ratio);
  // At one width, StableHLO's verifier compares only the dimensions that both sides have.
  const bool is_overlooked =
      op.is_stablehlo() && from == to && HaveSameLeadingDims(input, op.declared());
  return op.Advising(is_overlooked).Produces(dims.Of(target), op.computed_leeway() | kAnyBound) ||
         is_overlooked;
}

bool CheckStochasticConvert(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand random = op.input(1);
  if (!RequireElement(op, input, kFloat) || !RequireElement(op, random, kUnsigned) ||
      !RequireSameDims(op, input, random) || !RequireArrayResult(op)) {
    return false;
  }
  if (random.element().bits() != input.element().bits()) {
    return op.Fail(kElementType, random, "{} needs {} random bits for each `{}`, but {}", op,
                   input.element().bits(), input.element(), random.described());
  }
  if (!op.Match(input, random, kAnyElement)) {
    return op.Fail(
        kOperand, random,
        "{} needs operands of one layout and the same bounds, but they are `{}` and `{}`", op,
        input.Text(true), random.Text(true));
  }
  return op.Produces(input.WithElement(op.type().element()));
}

// Without tiles. A tuple is a table of pointers.
Wide ByteSize(const Shape& shape) {
  if (!shape.element()) {
    return shape.is_token()
               ? 0
               : Wide{kPointerBits / 8} * (shape.is_tuple() ? shape.member_count() : 1);
  }
  const int64_t packed_bits = shape.layout() ? shape.layout().element_bits() : 0;
  const int64_t bits = StoredBits(shape.element().bits(), packed_bits);
  return (Wide{shape.element_count()} * bits + 7) / 8;
}

// Before layouts are final, small elements may yet be packed, and tiles may pad either side.
bool MayBeEquallyLarge(const Shape& a, const Shape& b) {
  if (!a.is_array() || !b.is_array()) return true;
  const auto is_tiled = [](const Shape& shape) {
    return shape.layout() && shape.layout().details();
  };
  const auto bits = [](const Shape& shape) {
    return Wide{shape.element_count()} * shape.element().bits();
  };
  return is_tiled(a) || is_tiled(b) || bits(a) == bits(b);
}

bool RequireSameByteSize(const CheckedOp& op, const Operand& input, const Shape& result) {
  if (ByteSize(input) == ByteSize(result)) return true;
  const auto is_unbounded = [](const Shape& shape) {
    return shape.element() && shape.element_count() == kUnbounded;
  };
  const bool is_final = op.is_hlo() && op.context().layout_sensitive();
  if (is_unbounded(input) || is_unbounded(result)) return true;
  if (!is_final && MayBeEquallyLarge(input, result)) return true;
  const auto bytes = [](const Shape& shape) {
    return Counted(static_cast<int64_t>(std::min<Wide>(ByteSize(shape), INT64_MAX)), "byte");
  };
  op.Fail(is_final ? kLayout : kBitcastSize, op.type_place(),
          "{} declares `{}`, which takes {}, but {}, which takes {}", op, result, bytes(result),
          input.described(), bytes(input));
  return !is_final;
}

// Which values are constants, or copies of one.
class CopiedConstants {
 public:
  explicit CopiedConstants(const Context& context) : marks_(context.module().values().size()) {
    for (const Op op : context.module().ops()) {
      if (op.is_malformed()) continue;
      if (op.is("constant"_op) || (op.is("copy"_op) && Has(op.operand(0)))) {
        marks_[op.result().id()] = true;
      }
    }
  }

  bool Has(Value value) const { return marks_[value.id()]; }

 private:
  std::vector<bool> marks_;
};

bool CheckBitcast(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Shape result = op.declared();
  if (!RequireSameByteSize(op, input, result)) return false;
  if (!op.context().layout_sensitive() || !input.is_array() || !result.is_array() ||
      IsOnHost(input) == IsOnHost(result) ||
      op.context().state<CopiedConstants>().Has(input.value)) {
    return true;
  }
  return op
      .Fail(kLayout, op.type_place(), "{} cannot move `{}` {} host memory: `{}` becomes `{}`", op,
            input.name(), IsOnHost(input) ? "out of" : "into", input.Text(true), result.Text(true))
      .Help("a change of memory space takes a copy");
}

bool CheckCopy(const CheckedOp& op) {
  const Operand input = op.input(0);
  if (!op.context().layout_sensitive() || IsOnHost(input) == IsOnHost(op.declared())) {
    return op.Produces(input);
  }
  if (op.Produces(input, IsOnHost(input) ? kAnyMemorySpace : kCompatible)) return true;
  return op.fault().Help("a copy to or from the host changes only the memory space");
}

const OpCheck kConvert(kResult, {"convert"}, Run<CheckConvert>);
const OpCheck kBitcastConvert(kResult, {"bitcast-convert"}, Run<CheckBitcastConvert>);
const OpCheck kStochasticConvert(kResult, {"stochastic-convert"}, Run<CheckStochasticConvert>);
const OpCheck kBitcast(kBitcastSize, {"bitcast"}, Run<CheckBitcast>);
const OpCheck kCopy(kResult, {"copy"}, Run<CheckCopy>);

}  // namespace
}  // namespace shape

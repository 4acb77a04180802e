// Fourier transforms over the last one to three dimensions.
#include "../guards/family.h"

namespace shape {
namespace {

// The input's last dimensions are `lengths`, except that the very last is `last_size`.
bool RequireSignalSizes(const CheckedOp& op, const Operand& input, const IntList& lengths,
                        int64_t last_size) {
  const size_t first = input.rank() - lengths.size();
  for (size_t i = 0; i < lengths.size(); ++i) {
    if (lengths[i] < 0) {
      return op.Citing("C4").Fail(kAttribute, op.place(lengths.key), "{} has a negative length",
                                  lengths.described());
    }
    const int64_t expected = i + 1 == lengths.size() ? last_size : lengths[i];
    if (SizesAgree(input.size(first + i), expected)) continue;
    return op.Citing(expected == lengths[i] ? "C4" : "C5")
        .Fail(kAttribute, op.place(lengths.key), "{} needs size {} in dimension {}, but {}",
              lengths.described(), expected, first + i, input.described());
  }
  return true;
}

bool ProducesRealTransform(const CheckedOp& op, const Operand& input, Element element,
                           int64_t length) {
  Dims dims;
  detail::AddRealTransformDims(dims, input, length, /*is_inverse=*/!element.is_complex());
  return op.Citing("C5", "C2").Produces(dims.Of(element));
}

bool CheckFft(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList lengths = op.list("fft_length"_key);
  if (lengths.empty() || lengths.size() > 3) {
    return op.Citing("C3").Fail(kAttribute, op.place(lengths.key), "{} must have 1 to 3 lengths",
                                lengths.described());
  }
  if (!RequireRankFrom(op.Citing("C1"), input, lengths.size())) return false;
  const int64_t length = lengths.back();
  const std::string_view type = op.string("fft_type"_key);
  if (type == "RFFT") {
    const Element complex = ComplexOf(op.Citing("C2"), input);
    return complex && RequireSignalSizes(op, input, lengths, length) &&
           ProducesRealTransform(op, input, complex, length);
  }
  if (!RequireElement(op.Citing("C2"), input, kComplex)) return false;
  if (type != "IRFFT") return op.Citing("C5", "C2").Produces(input);
  const bool is_empty = length == 0 && input.dims().back() == 0;
  return RequireSignalSizes(op, input, lengths, is_empty ? 0 : detail::HalfSpectrum(length)) &&
         ProducesRealTransform(op, input, input.element().component(), length);
}

const OpCheck kFft(kResult, {"fft"}, Run<CheckFft>);

}  // namespace
}  // namespace shape

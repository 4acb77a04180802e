#include "window.h"

namespace shape {
namespace {

const Rule kWindow({
    .name = "window",
    .summary =
        "A window has a positive size, stride and dilation along each dimension it slides on.",
    .explanation = "Its padding may be negative, but in HLO cannot take away more than there is.",
    .example = "pooled = f32[4] reduce-window(x, zero), window={size=2 stride=0}, to_apply=sum",
});

int64_t EntryOr(Ints list, size_t index, int64_t fallback) {
  return index < list.size() ? list[index] : fallback;
}

// `part` is what HLO calls the list inside its one `window` attribute.
bool RequirePositive(const CheckedOp& op, const IntList& list, size_t dim, std::string_view part) {
  const int64_t number = EntryOr(list, dim, 1);
  if (number > 0) return true;
  if (op.is_stablehlo()) {
    return op.Fail(kWindow, op.place(list), "{} has {} in dimension {}, but needs at least 1",
                   list.described(), number, dim);
  }
  return op.Fail(kWindow, op.place("window_dimensions"_key),
                 "the window's `{}` is {} in dimension {}, but must be at least 1", part, number,
                 dim);
}

// An empty list stands for the defaults.
bool RequireFullOrEmpty(const CheckedOp& op, const IntList& list, Axes axes) {
  return list.empty() || list.size() == axes.rank() ||
         op.Fail(kWindow, op.place(list), "`{}` covers {}, but {}", AttributeName(op, list.key),
                 Counted(list.size(), "dimension"), axes);
}

}  // namespace

Window::Window(const CheckedOp& op, const WindowConstraints& constraints)
    : sizes(op.list("window_dimensions"_key)),
      low(op.ints("padding_low"_key)),
      high(op.ints("padding_high"_key)),
      strides_(op.list("window_strides"_key)),
      base_dilations_(op.list("base_dilations"_key)),
      window_dilations_(op.list("window_dilations"_key)),
      cited_(constraints) {}

bool Window::RequireLengths(const CheckedOp& op, Axes axes) const {
  if (sizes.size() != axes.rank()) {
    return op.Citing(cited_.sizes.length)
        .Fail(kWindow, op.place(sizes), "{} has {}, but {}",
              op.is_hlo() ? "the window" : sizes.described(), Counted(sizes.size(), "dimension"),
              axes);
  }
  return op.is_hlo() ||
         (RequireFullOrEmpty(op.Citing(cited_.strides.length), strides_, axes) &&
          RequireFullOrEmpty(op.Citing(cited_.base_dilations.length), base_dilations_, axes) &&
          RequireFullOrEmpty(op.Citing(cited_.window_dilations.length), window_dilations_, axes) &&
          RequireFullOrEmpty(op.Citing(cited_.padding), op.list("padding_low"_key), axes) &&
          RequireFullOrEmpty(op.Citing(cited_.reversal), op.list("window_reversal"_key), axes));
}

bool Window::Slide(const CheckedOp& op, const Shape& base, Axes axes, Dims& positions) const {
  if (!RequireLengths(op, axes)) return false;
  for (size_t dim = 0; dim < base.rank(); ++dim) {
    if (!SlideAlong(op, base, dim, positions)) return false;
  }
  return true;
}

bool Window::RequirePositiveAlong(const CheckedOp& op, size_t dim) const {
  return (!has_own_sizes_ ||
          RequirePositive(op.Citing(cited_.sizes.positive), sizes, dim, "size")) &&
         RequirePositive(op.Citing(cited_.strides.positive), strides_, dim, "stride") &&
         RequirePositive(op.Citing(cited_.base_dilations.positive), base_dilations_, dim,
                         "lhs_dilate") &&
         RequirePositive(op.Citing(cited_.window_dilations.positive), window_dilations_, dim,
                         "rhs_dilate");
}

detail::WindowDim Window::Along(size_t dim) const {
  return {.size = sizes[dim],
          .stride = EntryOr(strides_, dim, 1),
          .low = EntryOr(low, dim, 0),
          .high = EntryOr(high, dim, 0),
          .base_dilation = EntryOr(base_dilations_, dim, 1),
          .window_dilation = EntryOr(window_dilations_, dim, 1)};
}

bool Window::SlideAlong(const CheckedOp& op, const Shape& base, size_t dim, Dims& positions) const {
  if (!RequirePositiveAlong(op, dim)) return false;
  if (base.dim(dim) == kUnbounded || sizes[dim] == kUnbounded) {
    positions.Add(kUnbounded);
    return true;
  }

  const detail::WindowDim window = Along(dim);
  const Wide padded = window.PaddedBase(base.dim(dim));
  // In StableHLO, padding that takes away too much leaves nothing.
  if (op.is_stablehlo() && padded > INT64_MAX) {
    return op.Fail(kWindow, op.opcode_place(),
                   "padded and dilated, the size {} under dimension {} of the window overflows",
                   base.dim(dim), dim);
  }
  if (op.is_hlo() && !FitsSize(padded)) {
    return op.Fail(kWindow, op.place(sizes),
                   "with `pad={}_{}` and `lhs_dilate={}`, the size {} under dimension {} of the "
                   "window {}",
                   window.low, window.high, window.base_dilation, base.dim(dim), dim,
                   padded < 0 ? "becomes negative" : "overflows");
  }
  positions.Add(window.Positions(base.dim(dim)), base.is_dynamic(dim));
  return true;
}

}  // namespace shape

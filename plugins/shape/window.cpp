#include "window.h"

namespace shape {
namespace {

const Rule kWindow({
    .name = "window",
    .summary =
        "A window has a positive size, stride and dilation along each dimension it slides on.",
    .explanation = "Its padding may be negative, but cannot take away more than there is.",
    .example = "pooled = f32[4] reduce-window(x, zero), window={size=2 stride=0}, to_apply=sum",
});

int64_t EntryOr(Ints list, size_t index, int64_t fallback) {
  return index < list.size() ? list[index] : fallback;
}

Wide Dilated(int64_t size, int64_t dilation) {
  return size == 0 ? 0 : Wide{size - 1} * dilation + 1;
}

}  // namespace

Window::Window(const Subject& op)
    : sizes_(op.list("window_dimensions"_key)),
      strides_(op.ints("window_strides"_key)),
      low_(op.ints("padding_low"_key)),
      high_(op.ints("padding_high"_key)),
      base_dilations_(op.ints("base_dilations"_key)),
      window_dilations_(op.ints("window_dilations"_key)) {}

bool Window::Slide(const Subject& op, const Shape& base, Axes axes, Dims& positions) const {
  if (sizes_.size() != base.rank()) {
    return op.Fail(kWindow, op.place(sizes_.key), "the window has {}, but {}",
                   Counted(sizes_.size(), "dimension"), axes);
  }
  for (size_t dim = 0; dim < base.rank(); ++dim) {
    if (!SlideAlong(op, base, dim, positions)) return false;
  }
  return true;
}

bool Window::SlideAlong(const Subject& op, const Shape& base, size_t dim, Dims& positions) const {
  const int64_t stride = EntryOr(strides_, dim, 1);
  const int64_t base_dilation = EntryOr(base_dilations_, dim, 1);
  const int64_t window_dilation = EntryOr(window_dilations_, dim, 1);
  const auto require_positive = [&](std::string_view part, int64_t number) {
    return number > 0 || op.Fail(kWindow, op.place(sizes_.key),
                                 "the window's `{}` is {} in dimension {}, but must be at least 1",
                                 part, number, dim);
  };
  if (!require_positive("size", sizes_[dim]) || !require_positive("stride", stride) ||
      !require_positive("lhs_dilate", base_dilation) ||
      !require_positive("rhs_dilate", window_dilation)) {
    return false;
  }
  if (base.dim(dim) == kUnbounded) {
    positions.Add(kUnbounded);
    return true;
  }

  const int64_t low = EntryOr(low_, dim, 0);
  const int64_t high = EntryOr(high_, dim, 0);
  const Wide padded = Dilated(base.dim(dim), base_dilation) + low + high;
  if (!FitsSize(padded)) {
    return op.Fail(kWindow, op.place(sizes_.key),
                   "with `pad={}_{}` and `lhs_dilate={}`, the size {} under dimension {} of the "
                   "window {}",
                   low, high, base_dilation, base.dim(dim), dim,
                   padded < 0 ? "becomes negative" : "overflows");
  }
  const Wide slack = padded - Dilated(sizes_[dim], window_dilation);
  positions.Add(slack < 0 ? 0 : static_cast<int64_t>(slack) / stride + 1, base.is_dynamic(dim));
  return true;
}

}  // namespace shape

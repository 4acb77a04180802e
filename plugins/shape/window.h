// The sliding window of convolution, reduce-window and select-and-scatter.
#pragma once

#include "dimension_list.h"
#include "subject.h"

namespace shape {

class Window {
 public:
  explicit Window(const Subject& op);

  const IntList& sizes() const { return sizes_; }

  // Adds to `positions` how many places the window takes along each of `base`'s dimensions. `axes`
  // says in a message what those are.
  bool Slide(const Subject& op, const Shape& base, Axes axes, Dims& positions) const;

 private:
  bool SlideAlong(const Subject& op, const Shape& base, size_t dim, Dims& positions) const;

  IntList sizes_;
  // Each of these has its default where it is too short.
  Ints strides_;
  Ints low_;
  Ints high_;
  Ints base_dilations_;
  Ints window_dilations_;
};

}  // namespace shape

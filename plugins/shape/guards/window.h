// The sliding window of convolution, reduce-window and select-and-scatter.
#pragma once

#include "../frame/checked_op.h"
#include "dimension_list.h"

namespace shape {

// The numbers that StableHLO's specification gives to the constraints on one op's window.
struct WindowConstraints {
  struct Factors {
    const char* length = nullptr;
    const char* positive = nullptr;
  };

  Factors sizes = {};
  Factors strides = {};
  Factors base_dilations = {};
  Factors window_dilations = {};
  const char* padding = nullptr;
  const char* reversal = nullptr;
};

class Window {
 public:
  Window(const CheckedOp& op, const WindowConstraints& constraints);

  // In place of an attribute. These may be unbounded.
  void TakeSizes(Ints kernel) {
    static_cast<Ints&>(sizes) = kernel;
    has_own_sizes_ = false;
  }

  // Adds to `positions` how many places the window takes along each of `base`'s dimensions. `axes`
  // says in a message what those are.
  bool Slide(const CheckedOp& op, const Shape& base, Axes axes, Dims& positions) const;

  // For a window that does not slide. Along() takes a dimension that has passed both.
  bool RequireLengths(const CheckedOp& op, Axes axes) const;
  bool RequirePositiveAlong(const CheckedOp& op, size_t dim) const;
  detail::WindowDim Along(size_t dim) const;

  IntList sizes;
  // These, and the lists below, have their defaults where they are too short.
  Ints low;
  Ints high;

 private:
  bool SlideAlong(const CheckedOp& op, const Shape& base, size_t dim, Dims& positions) const;

  IntList strides_;
  IntList base_dilations_;
  IntList window_dilations_;
  const WindowConstraints& cited_;
  bool has_own_sizes_ = true;
};

}  // namespace shape

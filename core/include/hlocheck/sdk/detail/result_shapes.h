// How an op's result follows from its operands and attributes. The HLO reader fills in a shape
// that is left out with this, and the shape plugin checks a written one. It is no part of the SDK's
// interface, and may change in any release.
//
// Nothing here says whether an op is right. A dimension number that is out of range throws
// std::out_of_range, and a size that may not fit comes back as a Wide.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <tuple>

#include "../base.h"

namespace hlocheck::sdk::detail {

inline constexpr size_t kMostDeclaredDims = 64;
// An inferred array can have the dimensions of two declared ones.
inline constexpr size_t kMostDims = 2 * kMostDeclaredDims;

// Holds the product of two sizes, and a few more added to it.
using Wide = __int128_t;

inline bool FitsSize(Wide size) { return size >= 0 && size <= INT64_MAX; }

inline int64_t EntryAt(Ints list, size_t index) {
  if (index >= list.size()) ThrowOutOfRange();
  return list[index];
}

// The dimensions of an array.
struct DimsView {
  size_t rank() const { return dims.size(); }
  // A size, a bound or HLOCHECK_UNBOUNDED.
  int64_t dim(size_t index) const { return EntryAt(dims, index); }
  bool is_dynamic(size_t index) const {
    return index < kMostDeclaredDims && (dynamic_dims >> index & 1) != 0;
  }
  // XLA takes a bound for the size, and StableHLO takes it as unknown.
  int64_t size(size_t index) const {
    return is_stablehlo && is_dynamic(index) ? HLOCHECK_UNBOUNDED : dim(index);
  }

  Ints dims;
  uint64_t dynamic_dims = 0;
  bool is_stablehlo = false;
};

// The dimensions of an array that is being inferred.
class ResultDims {
 public:
  size_t rank() const { return rank_; }
  int64_t operator[](size_t index) const { return sizes_[index]; }
  Ints sizes() const { return {sizes_.data(), rank_}; }
  uint64_t dynamic_dims() const { return dynamic_; }
  DimsView view() const { return {sizes(), dynamic_}; }

  void Add(int64_t size, bool is_dynamic = false) {
    if (rank_ == kMostDims) ThrowOutOfRange();
    Set(rank_++, size, is_dynamic);
  }
  void AddFrom(const DimsView& array, size_t index) {
    Add(array.dim(index), array.is_dynamic(index));
  }
  void AddAll(const DimsView& array) {
    for (size_t i = 0; i < array.rank(); ++i) AddFrom(array, i);
  }
  void AddPicked(const DimsView& array, Ints numbers) {
    for (const int64_t number : numbers) AddFrom(array, number);
  }
  void Set(size_t index, int64_t size, bool is_dynamic = false) {
    if (index >= rank_) ThrowOutOfRange();
    sizes_[index] = size;
    const uint64_t bit = index < kMostDeclaredDims ? uint64_t{1} << index : 0;
    dynamic_ = is_dynamic || size == HLOCHECK_UNBOUNDED ? dynamic_ | bit : dynamic_ & ~bit;
  }

 private:
  std::array<int64_t, kMostDims> sizes_;
  size_t rank_ = 0;
  uint64_t dynamic_ = 0;
};

using DimSet = std::bitset<kMostDims>;

inline DimSet SetOf(Ints dims, Ints more = {}) {
  DimSet set;
  for (const int64_t dim : dims) set.set(dim);
  for (const int64_t dim : more) set.set(dim);
  return set;
}

inline void AddOtherDims(ResultDims& dims, const DimsView& array, const DimSet& left_out) {
  for (size_t i = 0; i < array.rank(); ++i) {
    if (!left_out.test(i)) dims.AddFrom(array, i);
  }
}

// Whether `a` holds more than `b`: by kind, then by range, then by precision. An op that mixes the
// two gives the one that does.
inline bool IsWider(const hlocheck_element& a, const hlocheck_element& b) {
  const auto reach = [](const hlocheck_element& element) {
    return std::tuple(element.kind == HLOCHECK_ELEMENT_COMPLEX, element.exponent_bits,
                      element.mantissa_bits, element.bits, element.kind == HLOCHECK_ELEMENT_SIGNED);
  };
  return reach(a) > reach(b);
}

// Dot.

struct DotFactor {
  DimsView array;
  Ints batch;
  Ints contracting;
};

// A ragged dot over a contracting dimension has a result for each group, in front.
inline void AddRaggedGroups(ResultDims& dims, const DotFactor& lhs, int64_t ragged,
                            const DimsView& group_sizes) {
  if (SetOf(lhs.contracting).test(ragged)) dims.AddFrom(group_sizes, group_sizes.rank() - 1);
}

// The batch dimensions, then the free ones of each factor.
inline void AddDotDims(ResultDims& dims, const DotFactor& lhs, const DotFactor& rhs,
                       Ints rhs_groups = {}) {
  for (size_t i = 0; i < lhs.batch.size(); ++i) {
    const bool is_open = lhs.array.is_stablehlo && lhs.array.is_dynamic(lhs.batch[i]);
    const DotFactor& factor = is_open ? rhs : lhs;
    dims.AddFrom(factor.array, EntryAt(factor.batch, i));
  }
  AddOtherDims(dims, lhs.array, SetOf(lhs.batch, lhs.contracting));
  AddOtherDims(dims, rhs.array, SetOf(rhs.batch, rhs.contracting) | SetOf(rhs_groups));
}

// Padding, joining and stacking.

inline Wide PaddedSize(int64_t size, int64_t low, int64_t high, int64_t interior) {
  return Wide{size > 0 ? size - 1 : 0} * interior + size + low + high;
}

// Lengthens dimension `along` by that of `next`. False if the sum overflows.
inline bool Concatenate(ResultDims& dims, const DimsView& next, size_t along) {
  const DimsView joined = dims.view();
  const bool is_open =
      joined.dim(along) == HLOCHECK_UNBOUNDED || next.dim(along) == HLOCHECK_UNBOUNDED;
  const Wide total = Wide{joined.dim(along)} + next.dim(along);
  if (!is_open && !FitsSize(total)) return false;
  dims.Set(along, is_open ? HLOCHECK_UNBOUNDED : static_cast<int64_t>(total),
           joined.is_dynamic(along) || next.is_dynamic(along));
  return true;
}

// A scan's output: what one step returns, with the steps as dimension `along`.
inline void AddStackedDims(ResultDims& dims, const DimsView& slice, size_t along, int64_t steps,
                           bool is_dynamic) {
  if (along > slice.rank()) ThrowOutOfRange();
  for (size_t dim = 0; dim <= slice.rank(); ++dim) {
    if (dim == along) dims.Add(steps, is_dynamic);
    if (dim < slice.rank()) dims.AddFrom(slice, dim);
  }
}

// Windows and convolution.

// One dimension of a window. The stride and the dilations are positive.
struct WindowDim {
  Wide extent() const { return PaddedSize(size, 0, 0, window_dilation - 1); }
  Wide PaddedBase(int64_t base) const { return PaddedSize(base, low, high, base_dilation - 1); }
  // How many places it takes. PaddedBase(base) must not be above INT64_MAX.
  int64_t Positions(int64_t base) const {
    const Wide slack = PaddedBase(base) - extent();
    if (slack < 0) return 0;
    return std::min(static_cast<int64_t>(slack) / stride, INT64_MAX - 1) + 1;
  }

  int64_t size;
  int64_t stride;
  int64_t low;
  int64_t high;
  int64_t base_dilation;
  int64_t window_dilation;
};

// What each dimension of one of a convolution's three arrays is for.
struct ConvolutionLabels {
  int64_t outer;    // The batch, or the kernel's output features.
  int64_t feature;  // For the kernel, its input features.
  Ints spatial;
};

struct ConvolutionArrays {
  DimsView input;
  DimsView kernel;
  ConvolutionLabels in;
  ConvolutionLabels filter;
  ConvolutionLabels out;
};

// `positions` has those of the window along each spatial dimension, and `dims` starts empty.
inline void SetConvolvedDims(ResultDims& dims, const ConvolutionArrays& conv, Ints positions,
                             int64_t batch_groups) {
  while (dims.rank() < positions.size() + 2) dims.Add(1);
  const int64_t batch = conv.input.size(conv.in.outer);
  dims.Set(conv.out.outer, batch == HLOCHECK_UNBOUNDED ? batch : batch / batch_groups,
           conv.input.is_dynamic(conv.in.outer));
  dims.Set(conv.out.feature, conv.kernel.size(conv.filter.outer));
  for (size_t i = 0; i < positions.size(); ++i) {
    dims.Set(EntryAt(conv.out.spatial, i), positions[i],
             conv.input.is_dynamic(EntryAt(conv.in.spatial, i)));
  }
}

// Gather and scatter.

// The windowed array is gather's result, or scatter's updates. It has the window's dimensions at
// `window_dims`, and the indices' dimensions, but for the vector's, elsewhere.
struct WindowedArray {
  // Calls `on_window(windowed_dim, operand_dim)` or `on_batch(windowed_dim, indices_dim)` for each
  // of its dimensions, while they return true.
  template <class OnWindow, class OnBatch>
  bool ForEachDim(OnWindow on_window, OnBatch on_batch) const {
    const DimSet is_window = SetOf(window_dims);
    size_t operand_dim = 0;
    int64_t indices_dim = 0;
    for (size_t dim = 0; dim < rank(); ++dim) {
      while (dropped_dims.test(operand_dim)) ++operand_dim;
      if (indices_dim == vector_dim) ++indices_dim;
      if (!(is_window.test(dim) ? on_window(dim, operand_dim++) : on_batch(dim, indices_dim++))) {
        return false;
      }
    }
    return true;
  }
  size_t rank() const {
    const bool has_vector_dim = vector_dim < static_cast<int64_t>(indices.rank());
    return indices.rank() - (has_vector_dim && indices.rank() != 0 ? 1 : 0) + window_dims.size();
  }

  DimsView indices;
  int64_t vector_dim;
  Ints window_dims;
  DimSet dropped_dims;  // Of the operand: the window has no dimension for them.
};

// `sizes` is empty if they are known only at run time.
inline void AddGatheredDims(ResultDims& dims, const WindowedArray& result, const DimsView& input,
                            Ints sizes) {
  result.ForEachDim(
      [&](size_t, size_t dim) {
        const int64_t size = sizes.empty() ? HLOCHECK_UNBOUNDED : EntryAt(sizes, dim);
        dims.Add(size, input.is_dynamic(dim) && size == input.size(dim));
        return true;
      },
      [&](size_t, size_t dim) {
        dims.AddFrom(result.indices, dim);
        return true;
      });
}

// Fourier transforms.

// A real signal's spectrum is symmetric, so only this much of it is stored.
inline int64_t HalfSpectrum(int64_t length) { return length / 2 + 1; }

// For `RFFT`, or its inverse. `length` is the last of `fft_length`.
inline void AddRealTransformDims(ResultDims& dims, const DimsView& input, int64_t length,
                                 bool is_inverse) {
  const size_t last = input.rank() - 1;
  int64_t size = length;
  if (!is_inverse) size = length == 0 ? input.size(last) : HalfSpectrum(length);
  dims.AddAll(input);
  dims.Set(last, size, input.is_dynamic(last) && input.size(last) != HLOCHECK_UNBOUNDED);
}

}  // namespace hlocheck::sdk::detail

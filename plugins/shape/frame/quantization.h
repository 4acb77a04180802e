// The parameters of a quantized element type.
#pragma once

#include <string>

#include "shape.h"

namespace shape {

class Quantization {
 public:
  // Of any element type. One that is not quantized is neither per-tensor nor per-axis.
  explicit Quantization(Element element) : element_(element) {}

  bool is_per_axis() const { return element_.is_quantized() && Detail("quantized_dimension"_key); }
  bool is_per_tensor() const { return element_.is_quantized() && !is_per_axis(); }
  int64_t axis() const { return Detail("quantized_dimension"_key).integer(); }
  size_t scale_count() const { return Detail("scales"_key).size(); }
  double scale(size_t index) const { return Detail("scales"_key)[index].real(); }
  Ints zero_points() const { return Detail("zero_points"_key).ints(); }

  // Whether only scales, zero points and the axis may differ: the specification's "baseline" type.
  bool IsLike(const Quantization& other) const;
  // Whether entry `index` has the scale and zero point of the other's entry `other_index`.
  bool HasEntryOf(size_t index, const Quantization& other, size_t other_index) const;

  // These say what an op needs and this type lacks, or are empty.
  std::string ParameterFault() const;
  std::string AxisFault(const Shape& tensor) const;

 private:
  Attribute Detail(const Key& key) const { return element_.details()[key]; }

  Element element_;
};

}  // namespace shape

#include "quantization.h"

namespace shape {

bool Quantization::IsLike(const Quantization& other) const {
  const auto has_same = [&](const Key& key) {
    return Detail(key).integer() == other.Detail(key).integer();
  };
  return element_.is_quantized() && other.element_.is_quantized() &&
         element_.component() == other.element_.component() &&
         element_.expressed() == other.element_.expressed() && has_same("storage_min"_key) &&
         has_same("storage_max"_key) && is_per_axis() == other.is_per_axis();
}

bool Quantization::HasEntryOf(size_t index, const Quantization& other, size_t other_index) const {
  const Ints ours = zero_points();
  const Ints theirs = other.zero_points();
  return index < ours.size() && other_index < theirs.size() && ours[index] == theirs[other_index] &&
         scale(index) == other.scale(other_index);
}

std::string Quantization::ParameterFault() const {
  const Element storage = element_.component();
  if (!storage || !storage.is_integer() || storage.bits() < 2 || storage.bits() > 32) {
    return "a storage type of 2, 4, 8, 16 or 32 bits";
  }
  const int64_t least = Detail("storage_min"_key).integer();
  const int64_t most = Detail("storage_max"_key).integer();
  for (const int64_t zero : zero_points()) {
    if (zero < least || zero > most) return Format("zero points from {} to {}", least, most);
  }
  return {};
}

std::string Quantization::AxisFault(const Shape& tensor) const {
  if (!is_per_axis() || !tensor.is_array()) return {};
  if (static_cast<uint64_t>(axis()) >= tensor.rank()) {
    return Format("a quantized dimension below the rank of {}", tensor.rank());
  }
  if (SizesAgree(tensor.size(axis()), static_cast<int64_t>(scale_count()))) return {};
  return Format("{}, one for each index of dimension {}", Counted(tensor.dim(axis()), "scale"),
                axis());
}

}  // namespace shape

#include "core/formats/hlo/text/attributes/devices.h"

#include <algorithm>

#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {

void DeviceIota::AddTo(Builder& builder, std::vector<Entry>& entries) const {
  entries.push_back({key::kIotaDims, builder.AddIntList(dims)});
  entries.push_back({key::kIotaPermutation, builder.AddIntList(permutation)});
}

bool FitsDeviceLimit(std::span<const int64_t> sizes) {
  int64_t count = 1;
  for (const int64_t size : sizes) {
    count *= std::clamp<int64_t>(size, 1, kMaxDevices + 1);
    if (count > kMaxDevices) return false;
  }
  return true;
}

void CheckDeviceLimit(Parser& in, std::span<const int64_t> sizes, uint32_t begin) {
  if (FitsDeviceLimit(sizes)) return;
  in.Fail(
      ReaderRule::kDevices, in.From(begin),
      Format("{} has more devices than the limit of {}", in.Quote(in.From(begin)), kMaxDevices));
}

std::vector<int64_t> ReadDeviceGrid(Parser& in) {
  const uint32_t begin = in.offset();
  std::vector<int64_t> sizes;
  in.Expect('[');
  do {
    sizes.push_back(in.ExpectInt());
  } while (in.Eat(','));
  in.ExpectListEnd(']');
  CheckDeviceLimit(in, sizes, begin);
  return sizes;
}

DeviceIota ReadDeviceIota(Parser& in) {
  DeviceIota iota{ReadDeviceGrid(in), {0}};
  if (iota.dims.size() == 1) return iota;
  if (!in.EatWord("T")) in.Unexpected("the order of the iota's dimensions, as in `T(1,0)`");
  const std::span<const int64_t> permutation = in.IntList('(', ')');
  iota.permutation.assign(permutation.begin(), permutation.end());
  return iota;
}

}  // namespace hlocheck::hlo

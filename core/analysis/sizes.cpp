#include "core/analysis/sizes.h"

#include <charconv>
#include <ranges>

#include "core/ir/attribute_view.h"
#include "core/support/arithmetic.h"

namespace hlocheck {
namespace {

// Takes `(8,128)` off the front. A `*`, which merges its dimension into the next, gives 0.
std::vector<int64_t> TakeTile(std::string_view& text) {
  const size_t end = std::min(text.find(')'), text.size() - 1);
  std::vector<int64_t> sizes;
  for (size_t at = 1; at < end; at = std::min(text.find(',', at), end) + 1) {
    at = std::min(text.find_first_not_of(' ', at), end);
    std::from_chars(&text[at], &text[end], sizes.emplace_back());
  }
  text.remove_prefix(end + 1);
  return sizes;
}

// A tile splits the last dimensions into a count of tiles each, and then its own sizes.
void ApplyTile(std::span<const int64_t> tile, std::vector<int64_t>& dims) {
  if (dims.size() < tile.size()) dims.insert(dims.begin(), tile.size() - dims.size(), 1);
  const size_t first = dims.size() - tile.size();
  int64_t merged = 1;
  for (size_t i = 0; i < tile.size(); ++i) {
    merged = SaturatingProduct(merged, std::exchange(dims[first + i], 1));
    if (tile[i] <= 0) continue;
    dims[first + i] = DivideRoundingUp(std::exchange(merged, 1), tile[i]);
    dims.push_back(tile[i]);
  }
  if (merged != 1) dims.push_back(merged);
}

}  // namespace

int64_t SizeTable::Bytes(TypeId type, LayoutId layout) {
  const uint64_t key = uint64_t{type} << 32U | layout;
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  const int64_t bytes = Measure(
      module_.types[type], layout != kNone ? module_.layouts[layout] : Layout{.details = kNone});
  return known_[key] = bytes;
}

int64_t SizeTable::Measure(const Type& type, const Layout& layout) {
  if (type.kind == HLOCHECK_TYPE_TOKEN) return 0;
  if (type.kind == HLOCHECK_TYPE_TUPLE || type.kind == HLOCHECK_TYPE_FUTURE) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < type.members.count; ++i) {
      const int64_t member =
          Bytes(module_.Ids(type.members)[i],
                i < layout.members.count ? module_.Ids(layout.members)[i] : kNone);
      if (member == HLOCHECK_UNBOUNDED) return member;
      sum = SaturatingSum(sum, member);
    }
    return sum;
  }
  if ((type.kind != HLOCHECK_TYPE_ARRAY && type.kind != HLOCHECK_TYPE_BUFFER) ||
      type.element_count == HLOCHECK_UNBOUNDED || module_.elements[type.element].bits == 0) {
    return HLOCHECK_UNBOUNDED;
  }

  int64_t count = type.element_count;
  const AttributeView details(module_, layout.details);
  if (std::string_view tiles = details["T"].opaque_text(); !tiles.empty()) {
    std::vector<int64_t> dims;
    for (const int64_t dim : module_.Ints(layout.minor_to_major)) {
      if (dim >= 0 && dim < type.dims.count)
        dims.insert(dims.begin(), module_.Ints(type.dims)[dim]);
    }
    while (!tiles.empty()) ApplyTile(TakeTile(tiles), dims);
    count = SaturatingProduct(dims);
  }
  if (std::string_view tail = details["L"].opaque_text(); !tail.empty()) {
    std::vector<int64_t> dims{count};
    ApplyTile(TakeTile(tail), dims);
    count = SaturatingProduct(dims);
  }
  return BytesOfElements(count,
                         StoredBits(module_.elements[type.element].bits, layout.element_bits));
}

}  // namespace hlocheck

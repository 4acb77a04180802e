// Conversions between the ABI's plain structs and the host's types.
#pragma once

#include <hlocheck/plugin.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

namespace hlocheck {

inline hlocheck_string ToAbi(std::string_view text) { return {text.data(), text.size()}; }

inline std::string_view FromAbi(hlocheck_string text) {
  return text.data == nullptr ? std::string_view() : std::string_view(text.data, text.size);
}

template <class Items>
hlocheck_array ArrayOf(const Items& items) {
  return {items.data(), static_cast<uint32_t>(items.size()), sizeof(*items.data())};
}

// Copies a struct of which a plugin has `size` bytes: it may be older than ours, or newer.
template <class Struct>
Struct CopySized(const void* from, size_t size) {
  Struct copy{};
  std::memcpy(&copy, from, std::min(size, sizeof copy));
  return copy;
}

template <class Struct>
std::vector<Struct> CopyArray(const hlocheck_array& array) {
  std::vector<Struct> items;
  for (uint32_t i = 0; array.data != nullptr && i < array.count; ++i) {
    items.push_back(CopySized<Struct>(HLOCHECK_AT(char, array, i), array.stride));
  }
  return items;
}

}  // namespace hlocheck

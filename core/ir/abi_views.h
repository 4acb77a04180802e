// The ABI's strings and arrays, as views of the host's own.
#pragma once

#include <hlocheck/plugin.h>

#include <span>
#include <string_view>

namespace hlocheck {

inline hlocheck_string ToAbi(std::string_view text) { return {text.data(), text.size()}; }

inline std::string_view FromAbi(hlocheck_string text) {
  return text.data == nullptr ? std::string_view() : std::string_view(text.data, text.size);
}

template <class Items>
hlocheck_array ArrayOf(const Items& items) {
  return {items.data(), static_cast<uint32_t>(items.size()), sizeof(*items.data())};
}

// For an array that ArrayOf made. A plugin's may have any stride.
template <class Item>
std::span<const Item> ItemsOf(const hlocheck_array& array) {
  return {static_cast<const Item*>(array.data), array.count};
}

}  // namespace hlocheck

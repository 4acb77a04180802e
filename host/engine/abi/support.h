// Conversions between the ABI's plain structs and the host's types.
#pragma once

#include <hlocheck/plugin.h>

#include <algorithm>
#include <cstring>
#include <exception>
#include <string>
#include <vector>

#include "core/ir/abi_views.h"

namespace hlocheck {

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
  if (array.data != nullptr) items.reserve(array.count);
  for (uint32_t i = 0; array.data != nullptr && i < array.count; ++i) {
    items.push_back(CopySized<Struct>(HLOCHECK_AT(char, array, i), array.stride));
  }
  return items;
}

// Calls into a plugin. Says so if it breaks the ABI by throwing, and else gives nothing.
template <class Call>
std::string EscapedException(Call call) {
  try {
    call();
    return {};
  } catch (const std::exception& error) {
    return std::string("it let an exception escape: ") + error.what();
  } catch (...) {
    return "it let an exception escape";
  }
}

}  // namespace hlocheck

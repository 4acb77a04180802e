// Builds messages. Format("{} is `{}`", 3, type) takes numbers, strings, lists of integers, and
// anything with a text() or a name().
#pragma once

#include <array>
#include <concepts>
#include <cstdio>
#include <string>
#include <string_view>

#include "base.h"
#include "vocabulary.h"

namespace hlocheck::sdk {
namespace detail {

// A list that is longer than this is cut short, so that a message stays readable.
inline constexpr size_t kMostItemsShown = 32;

[[gnu::cold]] inline void AppendInts(std::string& text, Ints ints) {
  text += '{';
  for (size_t i = 0; i < ints.size() && i < kMostItemsShown; ++i) {
    text.append(i == 0 ? "" : ",").append(std::to_string(ints[i]));
  }
  text += ints.size() > kMostItemsShown ? ",...}" : "}";
}

// Moves the part of `pattern` before its first `{}` to `text`, and drops the `{}`.
[[gnu::noinline]] inline void AppendUpToHole(std::string& text, std::string_view& pattern) {
  const size_t hole = pattern.find("{}");
  if (hole == std::string_view::npos) throw std::logic_error("a message has too few {}");
  if (hole != 0) text.append(pattern.data(), hole);
  pattern.remove_prefix(hole + 2);
}

template <class Item>
[[gnu::cold]] void Substitute(std::string& text, std::string_view& pattern, const Item& item) {
  AppendUpToHole(text, pattern);
  if constexpr (std::convertible_to<const Item&, std::string_view>) {
    text += std::string_view(item);
  } else if constexpr (std::integral<Item> || std::floating_point<Item>) {
    text += std::to_string(item);
  } else if constexpr (std::convertible_to<const Item&, Ints>) {
    AppendInts(text, item);
  } else if constexpr (std::same_as<Item, Key>) {
    text += item.name;
  } else if constexpr (requires { item.text(); }) {
    text += item.text();
  } else {
    text += item.name();
  }
}

}  // namespace detail

// Puts the arguments in place of the first `{}`s of `pattern`.
template <class... Arguments>
[[gnu::cold, gnu::noinline]] std::string Format(std::string_view pattern,
                                                const Arguments&... arguments) {
  std::string text;
  (detail::Substitute(text, pattern, arguments), ...);
  text += pattern;
  return text;
}

namespace detail {

// In the first unit of which it is less than `limit`. `format` takes the number and the unit.
inline std::string InByteUnits(int64_t bytes, double limit, const char* format) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto number = static_cast<double>(bytes);
  size_t unit = 0;
  for (; number >= limit; ++unit) number /= 1024;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, number, kUnits[unit]);
  return text.data();
}

}  // namespace detail

// "4 MiB", "1.234 GiB"
inline std::string SizeText(int64_t bytes) { return detail::InByteUnits(bytes, 1024, "%.4g %s"); }

// "1 operand", "2 operands".
inline std::string Counted(std::integral auto count, std::string_view noun) {
  return Format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace hlocheck::sdk

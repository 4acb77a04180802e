// Builds messages. Format("{} is `{}`", 3, type) takes numbers, strings, lists of integers, and
// anything with a text() or a name().
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base.h"
#include "vocabulary.h"

namespace hlocheck::sdk {
namespace detail {

// A list that is longer than this is cut short, so that a message stays readable.
inline constexpr size_t kMostItemsShown = 32;

[[gnu::cold]] inline std::string IntsText(Ints ints) {
  std::string text = "{";
  for (size_t i = 0; i < ints.size() && i < kMostItemsShown; ++i) {
    text.append(i == 0 ? "" : ",").append(std::to_string(ints[i]));
  }
  return text + (ints.size() > kMostItemsShown ? ",...}" : "}");
}

template <class Item>
[[gnu::cold]] std::string TextOf(const Item& item) {
  if constexpr (std::convertible_to<const Item&, std::string_view>) {
    return std::string(std::string_view(item));
  } else if constexpr (std::integral<Item> || std::floating_point<Item>) {
    return std::to_string(item);
  } else if constexpr (std::convertible_to<const Item&, Ints>) {
    return IntsText(item);
  } else if constexpr (std::same_as<Item, Key>) {
    return std::string(item.name);
  } else if constexpr (requires { item.text(); }) {
    return std::string(item.text());
  } else {
    return std::string(item.name());
  }
}

[[gnu::cold]] inline std::string Substitute(std::string_view pattern,
                                            std::initializer_list<std::string> arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    const size_t hole = pattern.find("{}");
    if (hole == std::string_view::npos) throw std::logic_error("a message has too few {}");
    text.append(pattern.substr(0, hole)).append(argument);
    pattern.remove_prefix(hole + 2);
  }
  return text.append(pattern);
}

}  // namespace detail

// Puts the arguments in place of the first `{}`s of `pattern`.
template <class... Arguments>
[[gnu::cold, gnu::noinline]] std::string Format(std::string_view pattern,
                                                const Arguments&... arguments) {
  return detail::Substitute(pattern, {detail::TextOf(arguments)...});
}

// "1 operand", "2 operands".
inline std::string Counted(std::integral auto count, std::string_view noun) {
  return Format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace hlocheck::sdk

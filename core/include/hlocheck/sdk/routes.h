// Between which devices a `send` or a `recv` moves data.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include "graph.h"
#include "program.h"

namespace hlocheck::sdk {
namespace detail {

inline void SkipSpaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

inline bool TakeMark(std::string_view& text, char mark) {
  SkipSpaces(text);
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

inline bool TakeDevice(std::string_view& text, int64_t& device) {
  SkipSpaces(text);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), device);
  text.remove_prefix(end - text.data());
  return error == std::errc() && device >= 0;
}

inline Attribute FrontendAttributes(Op op) {
  return op.attribute(FrontendAttributesKey(op.module()));
}

}  // namespace detail

struct Route {
  int64_t source;
  int64_t target;

  auto operator<=>(const Route&) const = default;
};

// Its halves may stand on different trips of a loop.
inline bool IsPipelined(Op transfer) {
  return static_cast<bool>(
      detail::FrontendAttributes(transfer)[detail::LookUpOnce<Key, "_xla_send_recv_pipeline">()]);
}

// The pairs among its frontend attributes, such as `{{0,1},{1,2}}`; or empty.
inline std::string_view RoutesText(Op transfer) {
  return detail::FrontendAttributes(
             transfer)[detail::LookUpOnce<Key, "_xla_send_recv_source_target_pairs">()]
      .string();
}

// Absent if the text is no list of pairs.
inline std::optional<std::vector<Route>> ParseRoutes(std::string_view text) {
  using detail::TakeDevice;
  using detail::TakeMark;
  std::vector<Route> routes;
  if (!TakeMark(text, '{')) return {};
  while (!TakeMark(text, '}')) {
    if (!routes.empty() && !TakeMark(text, ',')) return {};
    Route& route = routes.emplace_back();
    const bool is_pair = TakeMark(text, '{') && TakeDevice(text, route.source) &&
                         TakeMark(text, ',') && TakeDevice(text, route.target) &&
                         TakeMark(text, '}');
    if (!is_pair) return {};
  }
  detail::SkipSpaces(text);
  if (!text.empty()) return {};
  return routes;
}

}  // namespace hlocheck::sdk

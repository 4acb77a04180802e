// Between which devices a `send` or a `recv` moves data.
#pragma once

#include <hlocheck/sdk.h>

#include <optional>
#include <string>
#include <vector>

namespace hlocheck::gpu {

using namespace sdk;

struct Route {
  int64_t source;
  int64_t target;
};

// A `send` or `recv` between devices, in a scheduled module. XLA leaves pipelined ones unchecked.
bool IsRoutedTransfer(Op op);

// Empty if the op has no source-target pairs.
std::string_view RoutesText(Op transfer);

// Absent if the text is no list of pairs.
std::optional<std::vector<Route>> ParseRoutes(std::string_view text);

// Why the routes cannot all be used at once, such as "device 2 sends twice". Empty if they can.
std::string FindClash(const std::vector<Route>& routes);

}  // namespace hlocheck::gpu

// What XLA's GPU pipeline demands of the source-target pairs of a `send` or a `recv`.
#pragma once

#include <hlocheck/sdk.h>

#include <string>
#include <vector>

namespace hlocheck::gpu {

using namespace sdk;

// A `send` or `recv` between devices, in a scheduled module. XLA leaves pipelined ones unchecked.
bool IsRoutedTransfer(Op op);

// Why the routes cannot all be used at once, such as "device 2 sends twice". Empty if they can.
std::string FindClash(const std::vector<Route>& routes);

}  // namespace hlocheck::gpu

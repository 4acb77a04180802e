// Recognizes a finding in another version of its module.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hlocheck {

// `name` without the numbers that a compiler hands out: `add` for `add.3.clone`, `cst` for `cst_2`,
// `arg` for `arg0`, and nothing for `12`.
std::string UnnumberedName(std::string_view name);

// `message` with each name in it unnumbered.
std::string UnnumberedMessage(std::string_view message);

// Findings that agree in `exact` are the same. Failing that, so are those that agree in `loose`.
struct Identity {
  std::string exact;
  std::string loose;
};

inline constexpr size_t kUnpaired = SIZE_MAX;

// For each of `found`, the index of its like in `known`, or kUnpaired. No two get the same.
std::vector<size_t> PairFindings(std::span<const Identity> known, std::span<const Identity> found);

}  // namespace hlocheck

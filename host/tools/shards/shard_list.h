// What each device holds of a program's parameters and results, as `hlocheck shards` shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck {

// A shape, which may be absent, as for a token.
struct ShardShape {
  std::string text;
  std::optional<std::vector<int64_t>> dims;  // Each may be HLOCHECK_UNBOUNDED.
  std::optional<int64_t> bytes;
};

// A parameter or a result, or one array of it if it is a tuple.
struct ShardRow {
  size_t number = 0;
  std::vector<int64_t> index;
  std::string name;
  std::string element;
  std::string sharding;
  std::string_view sharding_kind;
  ShardShape global;
  ShardShape local;
  std::string_view why_unsized;  // Empty if the local shape has bytes.
};

struct ShardSection {
  std::string_view noun;
  std::vector<ShardRow> rows;
  // The sums leave out the rows that are unsized. The global one is absent if another row lacks it.
  int64_t local_bytes = 0;
  std::optional<int64_t> global_bytes = 0;
  size_t unsized = 0;
};

struct ShardList {
  std::string module;
  std::string computation;
  bool is_partitioned = false;
  ShardSection parameters{"parameter"};
  ShardSection results{"result"};
};

// Of the entry, or else of the only public function. Absent if there is none, or it is unreadable.
std::optional<ShardList> ListShards(const Module& module);

// Keeps the `most` largest parameters and results on one device, largest first. The totals stay.
void KeepLargest(ShardList& list, size_t most);

// Each takes the lists of a file's modules, of which there is at least one.
std::string ShardListsText(std::span<const ShardList> lists);
std::string ShardListsJson(std::span<const ShardList> lists, std::string_view path,
                           std::string_view format);

}  // namespace hlocheck

// Shardings, and what each device holds of a value. abi/sharding.h explains the fields.
#pragma once

#include <algorithm>
#include <optional>

#include "graph.h"

namespace hlocheck::sdk {
namespace detail {

HLOCHECK_LOCAL inline const hlocheck_sharding_extension& ShardingExtension() {
  return Extension<hlocheck_sharding_extension>(HLOCHECK_SHARDING_EXTENSION);
}

template <class Number>
std::span<const Number> NumbersIn(const hlocheck_array& array) {
  return {static_cast<const Number*>(array.data), array.count};
}

// An array of the host's records, each seen through a `View`.
template <class View, class Record>
class Records {
 public:
  Records() = default;
  explicit Records(hlocheck_array records, const hlocheck_module* module = nullptr)
      : records_(records), module_(module) {}

  size_t size() const { return records_.count; }
  bool empty() const { return records_.count == 0; }
  View operator[](size_t index) const {
    if (index >= size()) ThrowOutOfRange();
    return View(module_, *HLOCHECK_AT(Record, records_, index));
  }
  IndexIterator<Records> begin() const { return {*this, 0}; }
  IndexIterator<Records> end() const { return {*this, size()}; }

 private:
  hlocheck_array records_{};
  const hlocheck_module* module_ = nullptr;
};

}  // namespace detail

class Sharding {
 public:
  Sharding(const hlocheck_module* /*module*/, const hlocheck_sharding& record) : record_(&record) {}
  // `where` is the computation that the attribute stands in.
  static Sharding Read(Attribute attribute, Computation where) {
    const hlocheck_module* module = where.abi_module();
    return {module, *detail::ShardingExtension().read(module, attribute.id(), where.id())};
  }

  // One of HLOCHECK_SHARDING_*.
  uint32_t kind() const { return record_->kind; }
  bool is_none() const { return kind() == HLOCHECK_SHARDING_NONE; }
  bool is_replicated() const { return kind() == HLOCHECK_SHARDING_REPLICATED; }
  bool is_tiled() const { return kind() == HLOCHECK_SHARDING_TILED; }
  bool is_manual() const { return kind() == HLOCHECK_SHARDING_MANUAL; }
  bool is_tuple() const { return kind() == HLOCHECK_SHARDING_TUPLE; }
  bool is_open() const { return record_->is_open != 0; }

  Ints grid() const { return detail::NumbersIn<int64_t>(record_->grid); }
  std::span<const uint32_t> subgroups() const {
    return detail::NumbersIn<uint32_t>(record_->subgroups);
  }
  // The grid without its subgroups.
  Ints tiles() const {
    return grid().first(grid().size() - std::min(grid().size(), subgroups().size()));
  }
  Ints devices() const { return detail::NumbersIn<int64_t>(record_->devices); }
  Ints iota_dims() const { return detail::NumbersIn<int64_t>(record_->iota_dims); }
  Ints iota_permutation() const { return detail::NumbersIn<int64_t>(record_->iota_permutation); }
  detail::Records<Sharding, hlocheck_sharding> elements() const {
    return detail::Records<Sharding, hlocheck_sharding>(record_->elements);
  }
  std::string_view text() const { return detail::FromAbi(record_->text); }
  std::string_view problem() const { return detail::FromAbi(record_->problem); }

 private:
  const hlocheck_sharding* record_;
};

class Shard {
 public:
  Shard(const hlocheck_module* module, const hlocheck_shard& record)
      : module_(module), record_(&record) {}

  // One of HLOCHECK_EXTENT_*.
  uint32_t extent() const { return record_->extent; }
  bool has_size() const { return extent() == HLOCHECK_EXTENT_KNOWN; }
  bool has_dims() const { return has_size() || extent() == HLOCHECK_EXTENT_DYNAMIC; }
  Type type() const { return {module_, record_->type}; }
  Ints index() const { return detail::NumbersIn<int64_t>(record_->index); }
  Sharding sharding() const { return {module_, *record_->sharding}; }
  Ints global_dims() const { return detail::NumbersIn<int64_t>(record_->global_dims); }
  Ints local_dims() const { return detail::NumbersIn<int64_t>(record_->local_dims); }
  int64_t global_bytes() const { return record_->global_bytes; }
  int64_t local_bytes() const { return record_->local_bytes; }
  // The type that one device holds, or the type as written if that is not known.
  std::string_view local_text() const {
    if (!has_dims()) return type().text();
    return ArrayText(type().element(), local_dims(), type().dynamic_dims());
  }

 private:
  const hlocheck_module* module_;
  const hlocheck_shard* record_;
};

// One for each leaf: a value that is no tuple has exactly one.
using Shards = detail::Records<Shard, hlocheck_shard>;

inline Shards ShardsOf(Value value) {
  const hlocheck_module* module = value.abi_module();
  return Shards(detail::ShardingExtension().value_shards(module, value.id()), module);
}

inline Shards ShardsOfResult(Computation computation, size_t index) {
  const hlocheck_module* module = computation.abi_module();
  const auto number = static_cast<uint32_t>(std::min<size_t>(index, kNone));
  return Shards(detail::ShardingExtension().result_shards(module, computation.id(), number),
                module);
}

// Whether the module's types are each device's. It needs ABI 1.1.
inline bool IsPartitioned(Module module) {
  return detail::ShardingExtension().is_partitioned(module.abi_module()) != 0;
}

// The leaf at a tuple index such as {1,0}, if there is one.
inline std::optional<Shard> ShardAt(const Shards& shards, Ints index) {
  size_t first = 0;
  for (size_t last = shards.size(); first < last;) {
    const size_t middle = first + (last - first) / 2;
    if (std::ranges::lexicographical_compare(shards[middle].index(), index)) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  if (first == shards.size() || !std::ranges::equal(shards[first].index(), index)) return {};
  return shards[first];
}

}  // namespace hlocheck::sdk

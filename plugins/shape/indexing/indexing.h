// What gather and scatter share: an array of index vectors that picks windows of an operand.
#pragma once

#include "../frame/checked_op.h"
#include "../guards/dimension_list.h"

namespace shape {

// The numbers that StableHLO's specification gives to the shared constraints, for one of the two.
struct IndexingConstraints {
  const char* rank_sum;
  const char* vector_dim;
  const char* map_length;
  const char* map_range;
  const char* map_distinct;
  const char* window_order;
  const char* window_range;
  const char* dropped_distinct;
  const char* collapsed_order;
  const char* collapsed_range;
  const char* batching_order = nullptr;
  const char* batching_range = nullptr;
  const char* index_batching_distinct = nullptr;
  const char* index_batching_range = nullptr;
  const char* batching_length = nullptr;
  const char* batching_not_vector = nullptr;
  const char* batching_sizes = nullptr;
};

struct Indexing {
  size_t batch_rank() const { return indices.rank() - (has_vector_dim() ? 1 : 0); }
  size_t windowed_rank() const { return batch_rank() + window_dims.size(); }
  // Otherwise each index is a vector of one.
  bool has_vector_dim() const { return vector_dim < static_cast<int64_t>(indices.rank()); }

  // Gather's result, or scatter's updates. Needs RequireIndexing to have passed.
  detail::WindowedArray windowed() const {
    return {indices, vector_dim, window_dims, SetOf(collapsed_dims, batching_dims)};
  }

  Operand indices;
  int64_t vector_dim;
  IntList index_map;  // The operand dimension that each part of an index vector is for.
  IntList window_dims;
  IntList collapsed_dims;       // Of the operand: the window has no dimension for them.
  IntList batching_dims;        // Of the operand: the same, and they pair with the next.
  IntList index_batching_dims;  // Of the indices.
  std::string_view windowed_noun;
  const IndexingConstraints& constraints;
};

bool RequireIndexing(const CheckedOp& op, const Indexing& indexing, const Operand& operand);

}  // namespace shape

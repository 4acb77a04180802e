// Gather: reads a slice of its operand at each index.
#include "../guards/constant_list.h"
#include "../guards/family.h"
#include "indexing.h"

namespace shape {
namespace {

constexpr IndexingConstraints kGatherConstraints{
    .rank_sum = "C1",
    .vector_dim = "C2",
    .map_length = "C3",
    .map_range = "C19",
    .map_distinct = "C18",
    .window_order = "C4",
    .window_range = "C5",
    .dropped_distinct = "C6",
    .collapsed_order = "C7",
    .collapsed_range = "C8",
    .batching_order = "C10",
    .batching_range = "C11",
    .index_batching_distinct = "C13",
    .index_batching_range = "C14",
    .batching_length = "C16",
    .batching_not_vector = "C15",
    .batching_sizes = "C17",
};

// The specification gives dynamic_gather no batching dimensions, though the verifier does.
constexpr IndexingConstraints kDynamicGatherConstraints{
    .rank_sum = "C1",
    .vector_dim = "C2",
    .map_length = "C3",
    .map_range = "C10",
    .map_distinct = "C9",
    .window_order = "C4",
    .window_range = "C5",
    .dropped_distinct = "C6",
    .collapsed_order = "C6",
    .collapsed_range = "C7",
};

bool RequireThinSlices(const CheckedOp& op, const IntList& sizes, const IntList& dropped) {
  for (const int64_t dim : dropped) {
    if (sizes[dim] <= 1) continue;
    return op.Fail(kAttribute, op.place(sizes),
                   "{} takes {} elements from dimension {}, but {} leaves room for only one",
                   sizes.described(), sizes[dim], dim, dropped.described());
  }
  return true;
}

Indexing GatherIndexing(const CheckedOp& op, const IndexingConstraints& constraints) {
  return {
      .indices = op.input(1),
      .vector_dim = op.integer("index_vector_dim"_key),
      .index_map = op.list("start_index_map"_key),
      .window_dims = op.list("offset_dims"_key),
      .collapsed_dims = op.list("collapsed_slice_dims"_key),
      .batching_dims = op.list("operand_batching_dims"_key),
      .index_batching_dims = op.list("start_indices_batching_dims"_key),
      .windowed_noun = "the result",
      .constraints = constraints,
  };
}

// `sizes` is empty if they are known only at run time.
Dims GatheredDims(const Indexing& indexing, const Operand& input, Ints sizes) {
  Dims dims;
  detail::AddGatheredDims(dims, indexing.windowed(), input, sizes);
  return dims;
}

bool CheckGather(const CheckedOp& op) {
  const Operand input = op.input(0);
  const IntList sizes = op.list("slice_sizes"_key);
  const Indexing indexing = GatherIndexing(op, kGatherConstraints);
  return RequireIndexing(op, indexing, input) &&
         RequireEntryPerDim(op.Citing("C20"), sizes, input) &&
         RequireSizesWithin(op.Citing("C21"), sizes, input) &&
         RequireThinSlices(op.Citing("C9"), sizes, indexing.collapsed_dims) &&
         RequireThinSlices(op.Citing("C12"), sizes, indexing.batching_dims) &&
         op.Citing("C22", "C23").Keeps(GatheredDims(indexing, input, sizes).Of(input.element()));
}

bool CheckDynamicGather(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Indexing indexing = GatherIndexing(op, kDynamicGatherConstraints);
  if (!RequireIndexing(op, indexing, input) ||
      !RequireSizeVector(op.Citing("C11"), op.input(2), input)) {
    return false;
  }
  const ConstantList sizes(op, 2);
  if (sizes && (!RequireSizesWithin(op.Citing("C12"), *sizes, input) ||
                !RequireThinSlices(op.Citing("C8"), *sizes, indexing.collapsed_dims) ||
                !RequireThinSlices(op, *sizes, indexing.batching_dims))) {
    return false;
  }
  return op.Citing("C13", "C14")
      .Produces(GatheredDims(indexing, input, *sizes).Of(input.element()));
}

const OpCheck kGather(kResult, {"gather"}, Run<CheckGather>);
const OpCheck kDynamicGather(kResult, {"stablehlo.dynamic_gather"}, Run<CheckDynamicGather>);

}  // namespace
}  // namespace shape

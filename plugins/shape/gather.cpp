// Gather: reads a slice of its operand at each index.
#include "family.h"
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
};

bool RequireThinSlices(const Subject& op, const IntList& sizes, const IntList& dropped) {
  for (const int64_t dim : dropped) {
    if (sizes[dim] <= 1) continue;
    return op.Fail(kAttribute, op.place(sizes.key),
                   "{} takes {} elements from dimension {}, but {} leaves room for only one",
                   sizes.described(), sizes[dim], dim, dropped.described());
  }
  return true;
}

bool CheckGather(const Subject& op) {
  const Operand input = op.input(0);
  const IntList sizes = op.list("slice_sizes"_key);
  const Indexing indexing{
      .indices = op.input(1),
      .vector_dim = op.integer("index_vector_dim"_key),
      .index_map = op.list("start_index_map"_key),
      .window_dims = op.list("offset_dims"_key),
      .collapsed_dims = op.list("collapsed_slice_dims"_key),
      .batching_dims = op.list("operand_batching_dims"_key),
      .index_batching_dims = op.list("start_indices_batching_dims"_key),
      .windowed_noun = "the result",
      .constraints = kGatherConstraints,
  };
  if (!RequireIndexing(op, indexing, input) ||
      !RequireEntryPerDim(op.Citing("C20"), sizes, input) ||
      !RequireSizesWithin(op.Citing("C21"), sizes, input) ||
      !RequireThinSlices(op.Citing("C9"), sizes, indexing.collapsed_dims) ||
      !RequireThinSlices(op.Citing("C12"), sizes, indexing.batching_dims)) {
    return false;
  }
  Dims dims;
  indexing.ForEachWindowedDim(
      [&](size_t, size_t dim) {
        dims.Add(sizes[dim], input.is_dynamic(dim) && sizes[dim] == input.dim(dim));
        return true;
      },
      [&](size_t, size_t dim) {
        dims.AddFrom(indexing.indices, dim);
        return true;
      });
  return op.Citing("C22").Produces(dims.Of(input.element()));
}

const OpCheck kGather(kResult, {"gather"}, Infer<CheckGather>);

}  // namespace
}  // namespace shape

#include "host/engine/abi/places.h"

#include "core/support/format.h"

namespace hlocheck {
namespace {

// A parameter's node has no op in StableHLO, and the unknown one has nothing at all.
Place PlaceOfNode(const flow::Node& node) {
  if (node.op != kNone) return {HLOCHECK_PLACE_OP, node.op, 0};
  return {node.value != kNone ? uint32_t{HLOCHECK_PLACE_VALUE} : uint32_t{HLOCHECK_PLACE_MODULE},
          node.value, 0};
}

}  // namespace

std::optional<Location> LocateChecked(Run& run, const Place& place) {
  if (place.kind == HLOCHECK_PLACE_NODE && place.id < run.Flow().graph.size()) {
    return Locate(run.module, PlaceOfNode(run.Flow().graph[place.id]));
  }
  if (IsValid(run.module, place)) return Locate(run.module, place);
  run.Fail(
      Format("it reported at a place that does not exist (kind {}, id {})", place.kind, place.id));
  return std::nullopt;
}

std::vector<Frame> OriginOfNode(Run& run, const Place& place) {
  if (place.kind != HLOCHECK_PLACE_NODE) return {};
  const flow::Graph& graph = run.Flow().graph;
  std::vector<OpId> ops;
  if (graph[place.id].op != kNone) ops.push_back(graph[place.id].op);
  for (Id instance = graph[place.id].instance;
       instance != kNone && graph.instances[instance].op != kNone;
       instance = graph.instances[instance].parent) {
    ops.push_back(graph.instances[instance].op);
  }
  return OriginAlong(run.module, ops);
}

}  // namespace hlocheck

// A module as a graph of its ops, arguments and computations, with no name and no order in it.
#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include "core/analysis/fingerprints.h"
#include "host/tools/diff/attribute_texts.h"

namespace hlocheck::diff {

// An op's id; past those, an argument's; past those, a computation's.
using VertexId = uint32_t;

class ModuleGraph {
 public:
  static constexpr size_t kDepths = 4;

  struct Edge {
    VertexId to;
    uint32_t result = 0;
  };
  struct Vertex {
    Hash kind = 0;   // Its opcode.
    Hash label = 0;  // Its properties too.
    // Its label with those of its inputs, to a depth of 1 and more.
    std::array<Hash, kDepths> nearby{};
    Hash whole = 0;  // All that it depends on, its parameters' numbers too.
    Range edges{};
    bool has_effect = false;
    // It counts only through its readers, since MLIR merges and hoists constants as it likes.
    bool is_read_constant = false;
  };

  ModuleGraph(const Module& source, const Module& other);

  size_t size() const { return vertices_.size(); }
  const Vertex& operator[](VertexId id) const { return vertices_[id]; }
  // An op's operands, its callees and its control predecessors. A computation's result.
  std::span<const Edge> Inputs(VertexId id) const {
    return std::span(edges_).subspan(vertices_[id].edges.first, vertices_[id].edges.count);
  }

  VertexId OfValue(ValueId value) const;
  VertexId OfComputation(ComputationId id) const {
    return static_cast<VertexId>(module.ops.size() + module.values.size() + id);
  }
  // Each gives kNone for a vertex of another kind.
  OpId OpOf(VertexId id) const { return id < module.ops.size() ? id : kNone; }
  ComputationId ComputationOf(VertexId id) const {
    return id >= OfComputation(0) ? id - OfComputation(0) : kNone;
  }
  ValueId ParameterOf(VertexId id) const;
  // Where an op or an argument is.
  ComputationId HomeOf(VertexId id) const;
  uint32_t ParameterNumber(VertexId id) const { return parameter_numbers_[ParameterOf(id)]; }
  // Whether it is a computation that is no region.
  bool IsFunction(VertexId id) const {
    return ComputationOf(id) != kNone && module.computations[ComputationOf(id)].owner == kNone;
  }

  // Its parameters and its ops, with those of its regions, each after its inputs.
  std::vector<VertexId> Members(ComputationId function) const;
  // Sorted.
  std::vector<Property> PropertiesOf(VertexId id);
  std::vector<Property> ModuleProperties();

  // The functions that nothing calls, but for the entry.
  const std::vector<ComputationId>& uncalled() const { return uncalled_; }
  Hash whole() const { return whole_; }
  size_t elided_count() const { return texts_.elided_count(); }

  const Module& module;

 private:
  template <class Visit>
  void ForEachMember(ComputationId id, Visit visit) const;
  void AddProperties(VertexId id, std::vector<Property>& properties);
  void AddSignatureAttributes(ComputationId function, std::string_view list, size_t index,
                              std::vector<Property>& properties);
  void Describe(VertexId id, std::vector<Property>& scratch);
  void HashFrom(VertexId start);
  void HashWhole(VertexId id);

  AttributeTexts texts_;
  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
  std::vector<uint32_t> parameter_numbers_;  // By value.
  std::vector<uint32_t> ranks_;              // By vertex: how many were hashed before it.
  uint32_t hashed_count_ = 0;
  std::unordered_map<Hash, uint32_t> twins_;
  std::deque<std::string> names_;
  std::vector<ComputationId> uncalled_;
  Hash whole_ = 0;
};

}  // namespace hlocheck::diff

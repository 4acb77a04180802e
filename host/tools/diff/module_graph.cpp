#include "host/tools/diff/module_graph.h"

#include <algorithm>

#include "core/ir/attribute_view.h"
#include "core/ir/effects.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::diff {
namespace {

constexpr uint32_t kBeingHashed = kNone - 1;

Hash HashOfProperties(std::span<const Property> properties) {
  Hash sum = 0;
  for (const auto& [name, value] : properties) sum += Mix(HashOf(name), HashOf(value));
  return sum;
}

// Shardy's annotations have an effect only so that they are not removed.
bool HasEffectAtRunTime(const Module& module, const Op& op) {
  return HasOwnEffect(module, op) && !Opcodes()[op.opcode].name.starts_with("sdy.");
}

}  // namespace

template <class Visit>
void ModuleGraph::ForEachMember(ComputationId id, Visit visit) const {
  const Range blocks = module.computations[id].blocks;
  for (const Block& block : std::span(module.blocks).subspan(blocks.first, blocks.count)) {
    for (uint32_t i = 0; i < block.arguments.count; ++i) visit(OfValue(block.arguments.first + i));
    for (const OpId op : module.Ids(block.ops)) visit(op);
  }
}

ModuleGraph::ModuleGraph(const Module& source, const Module& other)
    : module(source),
      texts_(source, other.is_text),
      vertices_(source.ops.size() + source.values.size() + source.computations.size()),
      parameter_numbers_(source.values.size(), kNone),
      ranks_(vertices_.size(), kNone) {
  std::vector<bool> is_called(module.computations.size());
  for (const Op& op : module.ops) {
    for (const ComputationId callee : module.Ids(op.callees)) is_called[callee] = true;
  }
  std::vector<Property> scratch;
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    uint32_t number = 0;
    for (const ValueId value : module.Ids(module.computations[id].parameters))
      parameter_numbers_[value] = number++;
    Describe(OfComputation(id), scratch);
    ForEachMember(id, [&](VertexId member) { Describe(member, scratch); });
    if (!is_called[id] && id != module.entry) uncalled_.push_back(id);
  }
  for (const Edge& edge : edges_) {
    vertices_[edge.to].is_read_constant =
        OpOf(edge.to) != kNone && module.ops[edge.to].opcode == opcode::kConstant;
  }
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    if (module.computations[id].owner == kNone) HashFrom(OfComputation(id));
  }
  whole_ = Mix(HashOfProperties(ModuleProperties()),
               module.entry != kNone ? vertices_[OfComputation(module.entry)].whole : 0);
  for (const ComputationId id : uncalled_) whole_ += vertices_[OfComputation(id)].whole;
}

VertexId ModuleGraph::OfValue(ValueId value) const {
  return module.values[value].op != kNone ? module.values[value].op
                                          : static_cast<VertexId>(module.ops.size() + value);
}

ValueId ModuleGraph::ParameterOf(VertexId id) const {
  if (ComputationOf(id) != kNone || (OpOf(id) != kNone && module.ops[id].results.count == 0))
    return kNone;
  const ValueId value = OpOf(id) != kNone ? module.ops[id].results.first
                                          : static_cast<ValueId>(id - module.ops.size());
  return parameter_numbers_[value] != kNone ? value : kNone;
}

ComputationId ModuleGraph::HomeOf(VertexId id) const {
  if (ComputationOf(id) != kNone) return ComputationOf(id);
  return OpOf(id) != kNone ? module.ops[id].computation
                           : module.values[id - module.ops.size()].computation;
}

void ModuleGraph::AddSignatureAttributes(ComputationId function, std::string_view list,
                                         size_t index, std::vector<Property>& properties) {
  const AttributeView written =
      AttributeView::Find(module, module.computations[function].attributes, list).item(index);
  if (written.is(AttributeKind::kDictionary))
    texts_.Add(module.attributes[written.id()].items, kNone, properties);
}

void ModuleGraph::AddProperties(VertexId id, std::vector<Property>& properties) {
  const ComputationId home = HomeOf(id);
  if (ComputationOf(id) != kNone) {
    texts_.Add(module.computations[home].attributes, kNone, properties);
    // Others know a public function by its name, and one with no body has nothing else.
    const bool is_public = (module.computations[home].flags & HLOCHECK_COMPUTATION_PUBLIC) != 0;
    if (module.computations[home].blocks.count == 0 || (is_public && home != module.entry))
      properties.push_back({"name", module.EnclosingName(home)});
    return;
  }
  if (OpOf(id) == kNone) {
    properties.push_back({"type", texts_.OfType(id - module.ops.size())});
    if (ParameterOf(id) != kNone)
      AddSignatureAttributes(home, "parameter_attributes", ParameterNumber(id), properties);
    return;
  }
  const Op& op = module.ops[id];
  texts_.Add(op.attributes, id, properties);
  for (uint32_t i = 0; i < op.results.count; ++i) {
    properties.push_back(
        {i == 0 ? std::string_view("type") : names_.emplace_back(Format("type {}", i)),
         texts_.OfType(op.results.first + i)});
  }
  for (uint32_t i = 0; op.opcode == opcode::kReturn && i < op.operands.count; ++i) {
    const size_t first = properties.size();
    AddSignatureAttributes(home, "result_attributes", i, properties);
    for (Property& property : std::span(properties).subspan(first))
      property.name = names_.emplace_back(Format("{} of result {}", property.name, i));
  }
}

std::vector<Property> ModuleGraph::PropertiesOf(VertexId id) {
  std::vector<Property> properties;
  AddProperties(id, properties);
  std::ranges::sort(properties);
  return properties;
}

std::vector<Property> ModuleGraph::ModuleProperties() {
  std::vector<Property> properties;
  texts_.Add(module.module_attributes, kNone, properties);
  // The entry's layouts mostly repeat those of its ops, and count where they do not.
  const AttributeView layouts =
      AttributeView::Find(module, module.module_attributes, key::kEntryComputationLayout);
  for (const auto& [list, values] : {std::pair{"parameter_types", &Computation::parameters},
                                     {"result_types", &Computation::results}}) {
    const std::span<const ValueId> own =
        module.Ids(module.entry != kNone ? module.computations[module.entry].*values : Range{});
    for (size_t i = 0; i < std::min(own.size(), layouts[list].size()); ++i) {
      const Attribute& stated = module.attributes[layouts[list].item(i).id()];
      if (stated.kind != AttributeKind::kType || stated.layout == module.values[own[i]].layout)
        continue;
      properties.push_back({names_.emplace_back(Format("entry_computation_layout {} {}", list, i)),
                            names_.emplace_back(TypeText(module, stated.type, stated.layout))});
    }
  }
  std::ranges::sort(properties);
  return properties;
}

void ModuleGraph::Describe(VertexId id, std::vector<Property>& scratch) {
  Vertex& vertex = vertices_[id];
  vertex.edges.first = static_cast<uint32_t>(edges_.size());
  if (const ComputationId computation = ComputationOf(id); computation != kNone) {
    vertex.kind = 1;
    if (const OpId root = module.computations[computation].root; root != kNone)
      edges_.push_back({root});
  } else if (OpOf(id) == kNone) {
    vertex.kind = 2;
  } else {
    const Op& op = module.ops[id];
    vertex.kind = op.opcode == opcode::kOpaque ? HashOf(module.OpSpelling(id)) : Mix(3, op.opcode);
    vertex.has_effect = HasEffectAtRunTime(module, op);
    for (const ValueId value : module.Ids(op.operands)) {
      const OpId maker = module.values[value].op;
      edges_.push_back(
          {OfValue(value), maker != kNone ? value - module.ops[maker].results.first : 0});
    }
    for (const ComputationId callee : module.Ids(op.callees))
      edges_.push_back({OfComputation(callee)});
    for (const int64_t earlier :
         AttributeView::Find(module, op.attributes, key::kControlPredecessors).ints()) {
      edges_.push_back({static_cast<VertexId>(earlier), kNone});
    }
  }
  vertex.edges.count = static_cast<uint32_t>(edges_.size()) - vertex.edges.first;
  scratch.clear();
  AddProperties(id, scratch);
  vertex.label = Mix(vertex.kind, HashOfProperties(scratch));
}

// Depth first, with a computation's result before its other members.
void ModuleGraph::HashFrom(VertexId start) {
  for (std::vector<std::pair<VertexId, bool>> pending{{start, false}}; !pending.empty();) {
    const auto [id, has_inputs] = pending.back();
    pending.pop_back();
    if (has_inputs) HashWhole(id);
    if (ranks_[id] != kNone) continue;
    ranks_[id] = kBeingHashed;
    pending.emplace_back(id, true);
    if (ComputationOf(id) != kNone)
      ForEachMember(ComputationOf(id),
                    [&](VertexId member) { pending.emplace_back(member, false); });
    for (const Edge& edge : Inputs(id)) pending.emplace_back(edge.to, false);
  }
}

void ModuleGraph::HashWhole(VertexId id) {
  Vertex& vertex = vertices_[id];
  Hash whole = vertex.label;
  Hash unordered = 0;
  vertex.nearby.fill(vertex.label);
  for (const auto [to, result] : Inputs(id)) {
    const Vertex& input = vertices_[to];
    if (result == kNone) {
      unordered += input.whole;
      continue;
    }
    whole = Mix(whole, input.whole + result);
    for (size_t depth = 0; depth < kDepths; ++depth) {
      vertex.nearby[depth] =
          Mix(vertex.nearby[depth], depth == 0 ? input.label : input.nearby[depth - 1]);
    }
    vertex.has_effect |= ComputationOf(to) != kNone && input.has_effect;
  }
  if (ComputationOf(id) != kNone) {
    ForEachMember(ComputationOf(id), [&](VertexId member) {
      if (!vertices_[member].is_read_constant) unordered += vertices_[member].whole;
      vertex.has_effect |= vertices_[member].has_effect;
      // In StableHLO, effects happen in the order of the text.
      if (vertices_[member].has_effect && module.dialect != Dialect::kHlo)
        whole = Mix(whole, vertices_[member].whole);
    });
  } else if (OpOf(id) == kNone || ParameterOf(id) != kNone) {
    // An argument is known by its number, and by how many regions are around it.
    whole = Mix(whole, ParameterOf(id) != kNone ? ParameterNumber(id) : id);
    for (ComputationId at = HomeOf(id); at != kNone && module.computations[at].owner != kNone;
         at = module.computations[at].parent)
      whole = Mix(whole, 0);
  }
  whole = Mix(whole, unordered);
  // Two draws of random numbers are alike, but a reader of one does not read the other.
  if (vertex.has_effect && OpOf(id) != kNone) whole = Mix(whole, ++twins_[Mix(whole, HomeOf(id))]);
  vertex.whole = whole;
  ranks_[id] = hashed_count_++;
}

std::vector<VertexId> ModuleGraph::Members(ComputationId function) const {
  std::vector<VertexId> members;
  for (std::vector<ComputationId> pending{function}; !pending.empty();) {
    const ComputationId next = pending.back();
    pending.pop_back();
    members.push_back(OfComputation(next));
    ForEachMember(next, [&](VertexId member) {
      members.push_back(member);
      for (const Edge& edge : Inputs(member)) {
        if (ComputationOf(edge.to) != kNone && !IsFunction(edge.to))
          pending.push_back(ComputationOf(edge.to));
      }
    });
  }
  std::ranges::sort(members, {}, [&](VertexId member) { return ranks_[member]; });
  return members;
}

}  // namespace hlocheck::diff

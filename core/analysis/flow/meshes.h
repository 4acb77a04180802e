// Shardy's meshes, and how a manual computation splits its values over one. StableHLO has them as
// attributes, and HLO as the text of those attributes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/analysis/flow/device_labels.h"
#include "core/ir/attribute_view.h"

namespace hlocheck::flow {

using AxisNames = std::set<std::string>;

struct Mesh {
  int64_t device_count() const;
  // For each device, a number that stands for its coordinates along `names`, or else along all
  // other axes. Empty unless the mesh has exactly `count` devices.
  Labels Coordinates(const AxisNames& names, bool along_others, size_t count) const;

  std::vector<std::pair<std::string, int64_t>> axes;
  std::vector<int64_t> device_ids;  // Empty if they are in order.
};

// The shardings of a manual computation's inputs, or of its outputs.
struct ManualSpecs {
  struct Spec {
    const Mesh* mesh;  // Null if it is not defined.
    AxisNames axes;    // Those along which the value is split or unreduced.
  };

  AxisNames manual_axes;
  std::vector<Spec> specs;
};

// What it returns lasts as long as it does.
class Meshes {
 public:
  explicit Meshes(const Module& module);

  // Of the largest mesh that has a name.
  int64_t device_count() const;
  // Null if there is none.
  const Mesh* Find(AttributeView mesh_or_symbol);
  // `op` is an `sdy.manual_computation`, or one of the custom calls that stand for it.
  const ManualSpecs& SpecsOf(OpId op, bool of_inputs);

 private:
  const Mesh* Named(const std::string& name) const;
  ManualSpecs::Spec ParseSpec(std::string_view text);

  const Module& module_;
  std::map<std::string, const Mesh*> named_;  // Null for a name that two modules define.
  std::map<AttributeId, Mesh> by_attribute_;
  std::map<std::string, Mesh, std::less<>> by_text_;
  std::map<std::pair<OpId, bool>, ManualSpecs> specs_;
};

}  // namespace hlocheck::flow

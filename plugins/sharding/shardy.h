// Shardy's shardings. Get a module's with context.state<Shardy>().
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "axes.h"
#include "fault.h"
#include "mesh.h"

namespace hlocheck::sharding {

struct TensorSharding {
  // Whether other checks can build on it. If not, the cause is reported where it is written.
  bool is_sound() const { return mesh != nullptr && !mesh->fault() && !fault; }
  bool SplitsNothing() const;
  // Those of all its dimensions.
  Axes SplittingAxes() const;

  const Mesh* mesh = nullptr;  // Null if it is not defined.
  std::vector<Axes> dims;
  Attribute written_dims;  // For which are open, and their priorities.
  Axes replicated;
  Axes unreduced;
  std::string_view reduction = "sum";
  MaybeFault fault;  // What is wrong whatever its value's type is.
};

// Where to report a sharding, and what to call it if it is one of several.
struct Site {
  Place place;
  std::string_view noun = {};
  size_t number = 0;
};

class Shardy {
 public:
  explicit Shardy(Context& context) : context_(context) {}

  // Each distinct sharding is read once. `where` is the computation that it stands in.
  const TensorSharding& Read(Attribute written, Computation where);
  // The sharding that is written for a value, or null.
  const TensorSharding* Find(Value value);
  // The manual computation around `where` that takes over an axis, if any.
  Op OwnerOfAxis(std::string_view axis, Computation where);

  // Each reports what is wrong, and says whether other checks can build on the sharding.
  // `type` is false on an op without results.
  bool Check(Attribute written, Type type, Computation where, const Site& site);
  // `noun` is what each of `values` is to the op.
  bool CheckEach(Op op, Attribute list, const List<Value>& values, std::string_view noun);

 private:
  // A module, or the body of a manual computation.
  struct Scope {
    Computation module;
    const Scope* outer = nullptr;
    Op owner;
    std::set<std::string_view> manual_axes;
    std::unordered_map<Id, TensorSharding> shardings;
  };

  Scope& ScopeOf(Computation where);
  const Mesh* FindMesh(Attribute mesh_or_symbol, Computation module);
  TensorSharding ReadAnew(Attribute written, Computation where);
  const TensorSharding* FindForArgument(Value argument);

  Context& context_;
  std::unordered_map<Id, Scope> scopes_;
  std::unordered_map<Id, Mesh> unnamed_meshes_;
  std::unordered_map<Id, std::map<std::string_view, Mesh>> meshes_by_module_;
  std::set<std::pair<Id, std::string_view>> reported_symbols_;
  std::unordered_map<Id, TensorSharding> manual_arguments_;
};

// The mesh that the shardings share, if empty ones are passed over. Null if they share none.
const Mesh* CommonMesh(const std::vector<const TensorSharding*>& shardings);

}  // namespace hlocheck::sharding

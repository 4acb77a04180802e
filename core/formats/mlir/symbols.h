// The names of functions and meshes, and the calls that wait for them.
#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <utility>
#include <vector>

#include "core/formats/mlir/op_attributes.h"

namespace hlocheck::stablehlo {

class Symbols {
 public:
  explicit Symbols(Builder& builder) : builder_(builder), module_(builder.module()) {}

  // `name` is a string attribute. `function` is kNone for anything else that has a name.
  void Define(ComputationId scope, AttributeId name, Span where, ComputationId function);
  // Some function's name could not be read, so that any callee may be defined.
  void NoteUnreadName() { has_unread_name_ = true; }

  // Gives what stands in `op`'s callees until Resolve. Those must come before its regions.
  Id AddCall(OpId op, ComputationId scope, const NamedCallee& callee);
  const NamedCallee& CalleeOf(Id call) const { return calls_[call].callee; }

  // Fills in callees, and marks the functions that other attributes name.
  void Resolve();

 private:
  struct Definition {
    ComputationId scope;
    ComputationId function;
    Span where;
  };
  struct Call {
    OpId op;
    ComputationId scope;
    NamedCallee callee;
  };
  using Scoped = std::pair<ComputationId, Id>;
  struct HashScoped {
    size_t operator()(const Scoped& scoped) const {
      return (scoped.first * size_t{0x9e3779b1} + scoped.second) * size_t{0x9e3779b97f4a7c15} >>
             32U;
    }
  };

  // The number that stands for a string's or a symbol's text.
  Id NameOf(AttributeId attribute);
  ComputationId Find(const Call& call);
  void ReportUndefined(const Call& call, const Definition* other);
  // For each name, by its number.
  std::vector<bool> NamesInAttributes();
  void MarkReferenced();

  Builder& builder_;
  Module& module_;
  tsl::robin_map<std::string, Id> names_;
  std::string name_;
  tsl::robin_map<Scoped, Definition, HashScoped> definitions_;
  std::vector<Call> calls_;
  bool has_unread_name_ = false;
};

}  // namespace hlocheck::stablehlo

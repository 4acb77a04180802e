// Finds the parts of an op or a function in MLIR text that the reader has accepted. The reader does
// not record them: that would nearly double what it keeps for each op, for the few that are edited.
#pragma once

#include <string_view>
#include <vector>

#include "core/formats/mlir/op_table.h"
#include "core/ir/module.h"

namespace hlocheck {

// A part that is not written is an empty span where it would go.
struct MlirOpParts {
  MlirOpParts(const Module& module, OpId op);

  // How its signature lists its types, as core/ir/mlir_ops.def names that: `function`, `same`.
  // Empty if its form is not known, or follows no such pattern.
  std::string_view SignatureLayout() const;

  const stablehlo::OpInfo* info;  // Null for an op of another dialect.
  bool is_generic;
  Span results;     // `%a, %b:2 = `
  Span rest;        // From its name to its last token before any location.
  Span properties;  // The braces inside `<{...}>`.
  Span dictionary;  // With its braces.
  Span signature;   // From the colon.
};

struct MlirFunctionResults {
  MlirFunctionResults(const Module& module, ComputationId function);

  bool has_parentheses = false;
  std::vector<Span> items;       // Each a type, with its attributes in the custom form.
  std::vector<Span> attributes;  // Those of the generic form, which lists them apart.
};

// Custom text has generic ops in it too, so the function or module around an op decides.
bool IsInGenericText(const Module& module, OpId op);

// The type that `within` starts with.
Span LeadingMlirType(std::string_view text, Span within);

// The item `name = value` or `name` between `braces`, or an empty span.
Span FindMlirAttribute(std::string_view text, Span braces, std::string_view name);

}  // namespace hlocheck

#include "spelling.h"

#include <algorithm>
#include <iterator>

namespace shape {
namespace {

struct Renaming {
  std::string_view key;
  std::string_view name;
  std::string_view opcode = {};  // Empty for any.
  bool is_one_number = false;    // Though the key holds a list.
};

// The first row that fits counts.
constexpr Renaming kRenamings[] = {
    {"dimensions", "broadcast_dimensions", "broadcast"},
    {"dimensions", "permutation", "transpose"},
    {"dimensions", "dimension", "concatenate", true},
    {"dimensions", "dimension", "get-dimension-size", true},
    {"dimensions", "dimension", "set-dimension-size", true},
    {"dimensions", "dimension", "scan", true},
    {"dimensions", "dimension", "sort", true},
    {"dimensions", "all_gather_dim", "all-gather", true},
    {"dimensions", "scatter_dimension", "reduce-scatter", true},
    {"dimensions", "dimensions", "map"},
    {"dimensions", "dimensions", "reduce"},
    {"dimensions", "dimensions", "reverse"},
    {"dimensions", "broadcast_dimensions"},
    {"base_dilations", "base_dilations", "reduce-window"},
    {"base_dilations", "lhs_dilation"},
    {"window_dilations", "window_dilations", "reduce-window"},
    {"window_dilations", "rhs_dilation"},
    {"padding_low", "edge_padding_low", "pad"},
    {"padding_low", "padding"},
    {"padding_high", "edge_padding_high"},
    {"padding_interior", "interior_padding"},
    {"slice_starts", "start_indices"},
    {"slice_limits", "limit_indices"},
    {"slice_strides", "strides"},
    {"dynamic_slice_sizes", "slice_sizes"},
    {"lhs_batch_dims", "lhs_batching_dimensions"},
    {"rhs_batch_dims", "rhs_batching_dimensions"},
    {"lhs_contracting_dims", "lhs_contracting_dimensions"},
    {"rhs_contracting_dims", "rhs_contracting_dimensions"},
    {"lhs_ragged_dims", "lhs_ragged_dimensions"},
    {"rhs_group_dims", "rhs_group_dimensions"},
    {"type", "compare_type"},
    {"output_to_operand_aliasing", "output_operand_aliases"},
};

// Those of StableHLO and MHLO that the specification lacks.
constexpr std::string_view kUnspecifiedOps[] = {
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atanh",
    "broadcast",
    "cosh",
    "create_token",
    "cross-replica-sum",
    "dot",
    "einsum",
    "erf",
    "mulhi",
    "ragged_dot",
    "real_dynamic_slice",
    "return",
    "set_dimension_size",
    "sinh",
    "torch_index_select",
    "unary_einsum",
    "add_dependency",
    "bitcast",
    "copy",
    "domain",
    "fusion",
    "scaled_dot",
    "scan",
    "stochastic_convert",
    "topk",
};

Renaming RenamingOf(Op op, const Key& key) {
  if (op.module().is_hlo()) return {key.name, key.name};
  for (const Renaming& row : kRenamings) {
    if (row.key == key.name && (row.opcode.empty() || row.opcode == op.opcode().name())) return row;
  }
  return {key.name, key.name};
}

}  // namespace

std::string_view BareName(Op op) {
  std::string_view name = op.spelling();
  if (name.starts_with("vhlo.")) name = name.substr(0, name.rfind("_v"));
  return name.substr(name.find('.') + 1);
}

std::string ListText(Module module, Ints list) {
  std::string braced = Format("{}", list);
  if (module.is_hlo()) return braced;
  std::string text = "[";
  for (const char c : std::string_view(braced).substr(1, braced.size() - 2)) {
    text += c;
    if (c == ',') text += ' ';
  }
  return text + "]";
}

std::string_view AttributeName(Op op, const Key& key) { return RenamingOf(op, key).name; }

std::string AttributeText(Op op, const Key& key, Ints list) {
  const bool is_bare = RenamingOf(op, key).is_one_number && list.size() == 1;
  return AttributeText(op, key, is_bare ? std::to_string(list[0]) : ListText(op.module(), list));
}

std::string AttributeText(Op op, const Key& key, std::string_view value) {
  return Format("`{}{}{}`", AttributeName(op, key), op.module().is_hlo() ? "=" : " = ", value);
}

std::string Citation(Op op, std::string_view constraint) {
  const std::string_view dialect = op.spelling().substr(0, op.spelling().find('.'));
  if (constraint.empty() || (dialect != "stablehlo" && dialect != "mhlo" && dialect != "vhlo"))
    return {};
  const std::string_view name = BareName(op);
  if (std::ranges::count(kUnspecifiedOps, name) != 0) return {};
  return Format("; see {} ({})", name, constraint);
}

}  // namespace shape

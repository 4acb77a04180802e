#include "core/formats/mlir/bytecode/properties.h"

#include <algorithm>

#include "core/formats/mlir/vhlo_attributes.h"

namespace hlocheck::bytecode {
namespace {

using stablehlo::TakeWord;

struct Property {
  std::string_view name;
  bool is_optional;
};

constexpr std::string_view kSegmentSizes = "operandSegmentSizes";

// Optional properties that the table of ops leaves out, as no check needs them.
struct Unlisted {
  std::string_view op;
  std::string_view names;
};

constexpr Unlisted kUnlisted[] = {
    {"func.call", "arg_attrs res_attrs no_inline"},
    {"func.call_indirect", "arg_attrs res_attrs"},
    {"func.func", "no_inline"},

};

// Properties that ops have gained, the newest first. The file does not say which release wrote it,
// but the number of an op's properties does.
constexpr std::string_view kLatecomers[] = {
    "has_dynamic_root",
    "result_tilings",
    "reduction_op",
    "scan_dim_size",
    "is_stable",
    "source_target_pairs",
    "no_inline",
    "arg_attrs res_attrs",
    "result_accuracy",
    ("algorithm lhs_precision_type rhs_precision_type accumulation_type lhs_component_count "
     "rhs_component_count num_primitive_operations allow_imprecise_accumulation"),
    "operand_batching_dims start_indices_batching_dims",
    "input_batching_dims scatter_indices_batching_dims",
};

std::vector<Property> NewestProperties(const stablehlo::OpInfo& op, bool is_vhlo) {
  std::vector<Property> properties;
  std::vector<std::string_view> vhlo_names;
  for (std::string_view words = op.attributes; !words.empty();) {
    const std::string_view word = TakeWord(words);
    if (is_vhlo) {
      stablehlo::AddVhloNames(word, vhlo_names);
    } else {
      properties.push_back({stablehlo::AttributeOf(word).name(), word.ends_with('?')});
    }
  }
  for (const std::string_view name : vhlo_names) properties.push_back({name, false});
  for (const Unlisted& unlisted : kUnlisted) {
    if (unlisted.op != op.name || is_vhlo) continue;
    for (std::string_view names = unlisted.names; !names.empty();) {
      properties.push_back({TakeWord(names), true});
    }
  }
  std::ranges::sort(properties, {}, &Property::name);
  return properties;
}

// The one property that an op has lost: `dynamic_conv_v1` has a `padding` beside the operand that
// replaced it.
void AddRetired(const stablehlo::OpInfo& op, std::vector<Property>& properties, size_t count) {
  if (op.opcode != opcode::kStablehloDynamicConv || count != properties.size() + 1) return;
  properties.push_back({"padding", false});
  std::ranges::sort(properties, {}, &Property::name);
}

// Gives whether `count` are left.
bool DropLatecomers(std::vector<Property>& properties, size_t count) {
  for (std::string_view names : kLatecomers) {
    if (properties.size() <= count) break;
    while (!names.empty()) {
      const std::string_view name = TakeWord(names);
      std::erase_if(properties, [&](const Property& property) { return property.name == name; });
    }
  }
  return properties.size() == count;
}

size_t CountVarints(Cursor in) {
  size_t count = 0;
  for (; !in.AtEnd(); ++count) in.Varint();
  return count;
}

// How many operands each of two lists has. If one is empty, only the other is written.
AttributeId DecodeSegmentSizes(Cursor& in, stablehlo::AttributeMaker& maker) {
  int64_t sizes[2] = {};
  const auto [count, is_sparse] = in.VarintAndFlag();
  const uint32_t index_bits = is_sparse && count != 0 ? in.Index(8, "bit") : 0;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t both = in.Varint();
    const uint64_t index = is_sparse ? both & ((1U << index_bits) - 1) : i;
    sizes[in.AsIndex(index, std::size(sizes), "operand list")] =
        static_cast<int64_t>(both >> index_bits);
  }
  return maker.IntArray(sizes, element::kS32);
}

}  // namespace

bool DecodeProperties(Tables& tables, const stablehlo::OpInfo& op, bool is_vhlo, Span bytes,
                      std::vector<Entry>& entries) {
  stablehlo::AttributeMaker& maker = tables.assembler.attributes();
  Cursor in = tables.file.At(bytes);
  std::vector<Property> properties = NewestProperties(op, is_vhlo);
  if (is_vhlo) AddRetired(op, properties, CountVarints(in));
  const bool ends_in_sizes = tables.file.version >= kNativeSegmentSizes &&
                             std::erase_if(properties, [](const Property& property) {
                               return property.name == kSegmentSizes;
                             }) != 0;
  if (!ends_in_sizes && !DropLatecomers(properties, CountVarints(in))) return false;
  for (const auto& [name, is_optional] : properties) {
    const auto [index, is_present] = is_optional ? in.VarintAndFlag() : Flagged{in.Varint(), true};
    if (!is_present) continue;
    entries.push_back({maker.Key(name), tables.Attribute(in.AsIndex(
                                            index, tables.file.attributes.size(), "attribute"))});
  }
  if (ends_in_sizes) entries.push_back({maker.Key(kSegmentSizes), DecodeSegmentSizes(in, maker)});
  return true;
}

}  // namespace hlocheck::bytecode

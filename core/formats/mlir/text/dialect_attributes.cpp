// The attributes of `stablehlo` and `chlo`.
#include <algorithm>

#include "core/formats/mlir/literals.h"
#include "core/formats/mlir/text/term_reader.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

struct Mnemonic {
  std::string_view dialect;
  std::string_view name;
  Subkind subkind;
};

constexpr auto kMnemonics = std::to_array<Mnemonic>({
    {"stablehlo", "bounds", Subkind::kBounds},
    {"stablehlo", "channel_handle", Subkind::kChannelHandle},
    {"stablehlo", "comparison_direction", Subkind::kComparisonDirection},
    {"stablehlo", "comparison_type", Subkind::kComparisonType},
    {"stablehlo", "conv", Subkind::kConv},
    {"stablehlo", "dot", Subkind::kDot},
    {"stablehlo", "dot_algorithm", Subkind::kDotAlgorithm},
    {"stablehlo", "fft_type", Subkind::kFftType},
    {"stablehlo", "gather", Subkind::kGather},
    {"stablehlo", "output_operand_alias", Subkind::kOutputOperandAlias},
    {"stablehlo", "precision", Subkind::kPrecision},
    {"stablehlo", "replica_group_mesh_axes", Subkind::kMeshReplicaGroups},
    {"stablehlo", "result_accuracy", Subkind::kResultAccuracy},
    {"stablehlo", "result_accuracy_mode", Subkind::kResultAccuracyMode},
    {"stablehlo", "rng_algorithm", Subkind::kRngAlgorithm},
    {"stablehlo", "rng_distribution", Subkind::kRngDistribution},
    {"stablehlo", "scatter", Subkind::kScatter},
    {"stablehlo", "transpose", Subkind::kTranspose},
    {"chlo", "comparison_direction", Subkind::kChloComparisonDirection},
    {"chlo", "comparison_type", Subkind::kChloComparisonType},
    {"chlo", "precision", Subkind::kChloPrecision},
    {"chlo", "ragged_dot", Subkind::kRaggedDot},
    {"mhlo", "fusion_kind", Subkind::kFusionKind},
    {"sdy", "all_to_all_param", Subkind::kAllToAllParam},
    {"sdy", "all_to_all_param_list", Subkind::kAllToAllParams},
    {"sdy", "axis_ref", Subkind::kAxis},
    {"sdy", "axis_ref_list", Subkind::kAxisList},
    {"sdy", "dimension_sharding", Subkind::kDimensionSharding},
    {"sdy", "list_of_axis_ref_lists", Subkind::kAxisLists},
    {"sdy", "manual_axes", Subkind::kManualAxes},
    {"sdy", "mesh", Subkind::kMesh},
    {"sdy", "mesh_axis", Subkind::kMeshAxis},
    {"sdy", "op_sharding_rule", Subkind::kShardingRule},
    {"sdy", "propagation_edges", Subkind::kPropagationEdges},
    {"sdy", "reduction_op", Subkind::kReductionOp},
    {"sdy", "sharding", Subkind::kSharding},
    {"sdy", "sharding_per_value", Subkind::kShardingPerValue},
});

}  // namespace

AttributeId ReadEnumerator(Parser& in, Subkind subkind) {
  const Span word = in.Peek() == '"' ? in.ExpectString().text : in.EatWord();
  const AttributeId value = in.attributes().Enumerator(subkind, in.Text(word));
  if (value != kNone) return value;
  std::string choices;
  std::vector<std::string_view> names;
  for (std::string_view words = InfoOf(subkind).words; !words.empty();) {
    const std::string_view choice = TakeWord(words);
    if (choice == "-") continue;
    const std::string_view joint = choices.empty() ? "" : words.empty() ? " or " : ", ";
    choices += Format("{}`{}`", joint, names.emplace_back(choice.substr(0, choice.find('>'))));
  }
  if (word.empty()) in.Unexpected(choices);
  in.builder().Suggest(
      in.builder().ReportUnknown(ReaderRule::kAttributeValue, word, in.Text(word),
                                 Format("{} is not one of {}", in.Quote(word), choices)),
      in.Text(word), names);
  throw Abandoned{};
}

namespace {

// Sizes, each of which may be `?`.
AttributeId ReadBounds(Parser& in, char open, char close) {
  std::vector<int64_t> bounds;
  in.List(open, close, [&] {
    if (in.Peek() == '-') in.Fail(ReaderRule::kShape, in.NextToken(), "a bound cannot be negative");
    bounds.push_back(in.Eat('?') ? HLOCHECK_UNBOUNDED : in.ExpectInt());
  });
  return in.attributes().Tag(in.builder().AddIntList(bounds), Subkind::kBounds);
}

// A field is its name and a letter: `l` a list of integers, `i` an integer, `f` a float, `b` a
// bool, `s` a string, `n` that or VHLO's, `t` a type's name, `m` a mode of accuracy, `a` any
// attribute, and `p` the
// `(2)4` of a sub-axis, which is two fields. A capital letter says that it is required. Any other
// is empty or 0 if it is left out.
AttributeId ReadField(TermReader& terms, char letter) {
  Parser& in = terms.in();
  switch (letter | 0x20) {
    case 'l':
      return in.builder().AddIntList(in.IntList());
    case 'i':
      return in.builder().AddInt(in.ExpectInt());
    case 'f':
      return in.builder().AddFloat(in.ExpectFloat());
    case 'b':
      return in.builder().AddBool(in.ExpectBool());
    case 't':
      if (const TypeId type = terms.ReadType(); type != kUnknownType) {
        return in.builder().AddString(in.builder().AddText(TypeText(in.module(), type, kNone, 1)));
      }
      throw Abandoned{};
    case 's':
      return in.StringAttribute();
    case 'n': {
      const bool is_vhlo = in.Eat("#vhlo.string_v1<");
      const AttributeId name = in.StringAttribute();
      if (is_vhlo) in.Expect('>');
      return name;
    }
    case 'm': {
      const Span token = in.NextToken();
      const AttributeId mode = ReadField(terms, 'a');
      if (in.attributes().SubkindOf(mode) == Subkind::kResultAccuracyMode) return mode;
      in.Fail(ReaderRule::kAttributeValue, token,
              Format("`mode` must be {}", InfoOf(Subkind::kResultAccuracyMode).name));
    }
    default:
      if (const AttributeId value = terms.ReadAttribute(); value != kNone) return value;
      throw Abandoned{};
  }
}

constexpr size_t kMostFields = 9;
using Fields = std::array<AttributeId, kMostFields>;

// `name = value, ...>`, in any order.
AttributeId ReadFields(TermReader& terms, Subkind subkind, std::string_view description) {
  Parser& in = terms.in();
  const uint32_t begin = in.last_end() - 1;
  std::array<std::string_view, kMostFields> names;
  std::array<char, kMostFields> letters{};
  size_t count = 0;
  for (; !description.empty(); ++count) {
    const std::string_view word = TakeWord(description);
    names[count] = word.substr(0, word.size() - 2);
    letters[count] = word.back();
  }
  Fields fields;
  fields.fill(kNone);
  while (!in.Eat('>')) {
    const Span name = in.EatWord();
    if (name.empty()) in.Unexpected("a field's name or `>`");
    const size_t index =
        std::find(names.begin(), names.begin() + count, in.Text(name)) - names.begin();
    if (index == count) {
      in.builder().Suggest(in.builder().ReportUnknown(
                               ReaderRule::kAttributeValue, name, in.Text(name),
                               Format("{} has no field {}", InfoOf(subkind).name, in.Quote(name))),
                           in.Text(name), std::span(names).first(count));
      throw Abandoned{};
    }
    if (fields[index] != kNone) {
      in.Fail(ReaderRule::kRepeatedAttribute, name, Format("{} is given twice", in.Quote(name)));
    }
    in.Expect('=');
    if (letters[index] == 'p') {
      in.Expect('(');
      fields[index] = ReadField(terms, 'i');
      in.Expect(')');
      fields[index + 1] = ReadField(terms, 'i');
    } else {
      fields[index] = ReadField(terms, letters[index]);
    }
    if (!in.Eat(',')) {
      in.ExpectListEnd('>');
      break;
    }
  }
  for (size_t i = 0; i < count; ++i) {
    if (fields[i] != kNone) continue;
    if (letters[i] < 'a') {
      in.Fail(ReaderRule::kMissingAttribute, in.From(begin),
              Format("{} needs the field `{}`", InfoOf(subkind).name, names[i]));
    }
    if (letters[i] == 'l') fields[i] = in.builder().AddIntList({});
    if (letters[i] == 'i') fields[i] = in.builder().AddInt(0);
    if (letters[i] == 'f') fields[i] = in.builder().AddFloat(0);
  }
  return in.attributes().Record(
      subkind, std::span(fields).first(count + (subkind == Subkind::kAxis ? 1 : 0)));
}

// `[b, 0, 1, f]`: the places of its two `letters`, and then those of its spatial dimensions.
void ReadLayoutPart(Parser& in, std::string_view letters, std::span<AttributeId> fields) {
  const uint32_t begin = in.offset();
  std::array<int64_t, 2> places{-1, -1};
  std::vector<int64_t> spatial;
  int64_t place = 0;
  in.List('[', ']', [&] {
    const Span token = in.NextToken();
    const size_t letter = token.size() == 1 ? letters.find(in.Peek()) : std::string_view::npos;
    if (letter == std::string_view::npos && !Is(in.Peek(), kDigit)) {
      in.Unexpected(Format("`{}`, `{}` or a spatial dimension's number", letters[0], letters[1]));
    }
    int64_t* slot = nullptr;
    if (letter != std::string_view::npos) {
      in.Advance(1);
      slot = &places[letter];
    } else {
      const auto number = static_cast<size_t>(std::min<int64_t>(in.ExpectInt(), kMaxRank));
      spatial.resize(std::max(spatial.size(), number + 1), -1);
      slot = &spatial[number];
    }
    if (std::exchange(*slot, place++) != -1) {
      in.Fail(ReaderRule::kAttributeValue, token, Format("{} is given twice", in.Quote(token)));
    }
  });
  const size_t letter = std::ranges::find(places, -1) - places.begin();
  const size_t number = std::ranges::find(spatial, -1) - spatial.begin();
  if (letter != places.size() || number != spatial.size()) {
    in.Fail(
        ReaderRule::kAttributeValue, in.From(begin),
        Format("this lacks the dimension `{}`",
               letter != places.size() ? std::string(1, letters[letter]) : std::to_string(number)));
  }
  fields[0] = in.builder().AddInt(places[0]);
  fields[1] = in.builder().AddInt(places[1]);
  fields[2] = in.builder().AddIntList(spatial);
}

AttributeId ReadConv(TermReader& terms) {
  Parser& in = terms.in();
  in.Expect('<');
  if (in.EatWord("raw")) {
    return ReadFields(
        terms, Subkind::kConv,
        "input_batch_dimension:i input_feature_dimension:i input_spatial_dimensions:l "
        "kernel_input_feature_dimension:i kernel_output_feature_dimension:i "
        "kernel_spatial_dimensions:l output_batch_dimension:i "
        "output_feature_dimension:i output_spatial_dimensions:l");
  }
  const AttributeId layout = ReadConvolutionLayout(in);
  in.Expect('>');
  return layout;
}

// `<axes = [...], device_ids = dense<...>>`
AttributeId ReadStablehloMesh(TermReader& terms) {
  Parser& in = terms.in();
  in.Expect('<');
  in.ExpectKey("axes");
  const bool is_vhlo = in.Eat("#vhlo.array_v1<");
  const AttributeId axes = in.ListAttribute('[', ']', Subkind::kList, [&] {
    const Span token = in.NextToken();
    const AttributeId axis =
        in.Peek() == '<' ? ReadVariant(terms, "mesh_axis").value_or(kNone) : ReadField(terms, 'a');
    if (in.attributes().SubkindOf(axis) == Subkind::kMeshAxis) return axis;
    in.Fail(ReaderRule::kAttributeValue, token, "a mesh's axis is a `#stablehlo.mesh_axis`");
  });
  if (is_vhlo) in.Expect('>');
  std::vector<int64_t> devices;
  if (in.Eat(',')) {
    const uint32_t begin = in.offset();
    in.ExpectKey("device_ids");
    const Attribute literal = in.module().attributes[ReadField(terms, 'a')];
    const bool is_literal = literal.kind == AttributeKind::kLiteral;
    const int64_t count = is_literal ? in.module().types[literal.type].element_count : 0;
    const bool is_listed = is_literal && count <= int64_t{literal.text.size()};
    if (is_listed) devices.resize(count);
    if (!is_listed || !DecodeLiteral(in.module(), literal, devices, {})) {
      in.Fail(ReaderRule::kAttributeValue, in.From(begin), "`device_ids` must list the devices");
    }
  }
  in.Expect('>');
  return in.attributes().Record(Subkind::kMesh, {axes, in.builder().AddIntList(devices)});
}

}  // namespace

AttributeId ReadStruct(TermReader& terms, Subkind subkind, std::string_view description) {
  terms.in().Expect('<');
  return ReadFields(terms, subkind, description);
}

Subkind SubkindOfMnemonic(std::string_view dialect, std::string_view mnemonic) {
  for (const Mnemonic& known : kMnemonics) {
    if (known.name == mnemonic && known.dialect == dialect) return known.subkind;
  }
  return dialect == "mhlo" ? SubkindOfMnemonic("stablehlo", mnemonic) : Subkind::kOther;
}

AttributeId ReadNestedRaggedDot(TermReader& terms) {
  Parser& in = terms.in();
  in.Expect('<');
  in.ExpectKey("dot_dimension_numbers");
  in.Eat("#mhlo.dot");
  const Range items = in.module().attributes[ReadBody(terms, Subkind::kDot)].items;
  std::vector<AttributeId> fields;
  for (const Entry& field : in.module().Entries(items)) fields.push_back(field.value);
  for (const std::string_view key : {"lhs_ragged_dimensions", "rhs_group_dimensions"}) {
    in.Eat(',');
    fields.push_back(in.EatKey(key) ? ReadField(terms, 'l') : in.builder().AddIntList({}));
  }
  in.Expect('>');
  return in.attributes().Record(Subkind::kRaggedDot, fields);
}

AttributeId ReadConvolutionLayout(Parser& in) {
  Fields fields;
  ReadLayoutPart(in, "bf", fields);
  in.Expect("x");
  ReadLayoutPart(in, "io", std::span(fields).subspan(3));
  in.Expect("->");
  ReadLayoutPart(in, "bf", std::span(fields).subspan(6));
  return in.attributes().Record(Subkind::kConv, fields);
}

std::optional<AttributeId> ReadVariant(TermReader& terms, std::string_view mnemonic) {
  if (mnemonic == "mesh") return ReadStablehloMesh(terms);
  if (mnemonic == "mesh_axis") return ReadStruct(terms, Subkind::kMeshAxis, "name:N size:I");
  if (mnemonic == "axis_ref") return ReadStruct(terms, Subkind::kAxis, "name:S sub_axis_info:p");
  if (mnemonic != "type_extensions") return {};
  Parser& in = terms.in();
  in.Expect('<');
  in.ExpectKey("bounds");
  const AttributeId bounds = ReadBounds(in, '[', ']');
  in.Expect('>');
  return bounds;
}

AttributeId ReadBody(TermReader& terms, Subkind subkind) {
  Parser& in = terms.in();
  switch (subkind) {
    case Subkind::kBounds:
      return ReadBounds(in, '<', '>');
    case Subkind::kChannelHandle:
      return ReadStruct(terms, subkind, "handle:I type:I");
    case Subkind::kConv:
      return ReadConv(terms);
    case Subkind::kDot:
      return ReadStruct(terms, subkind,
                        "lhs_batching_dimensions:l rhs_batching_dimensions:l "
                        "lhs_contracting_dimensions:l rhs_contracting_dimensions:l");
    case Subkind::kRaggedDot:
      return ReadStruct(terms, subkind,
                        "lhs_batching_dimensions:l rhs_batching_dimensions:l "
                        "lhs_contracting_dimensions:l rhs_contracting_dimensions:l "
                        "lhs_ragged_dimensions:l rhs_group_dimensions:l");
    case Subkind::kDotAlgorithm:
      return ReadStruct(terms, subkind,
                        "lhs_precision_type:T rhs_precision_type:T accumulation_type:T "
                        "lhs_component_count:I rhs_component_count:I num_primitive_operations:I "
                        "allow_imprecise_accumulation:B");
    case Subkind::kGather:
      return ReadStruct(terms, subkind,
                        "offset_dims:l collapsed_slice_dims:l operand_batching_dims:l "
                        "start_indices_batching_dims:l start_index_map:l index_vector_dim:i");
    case Subkind::kScatter:
      return ReadStruct(terms, subkind,
                        "update_window_dims:l inserted_window_dims:l input_batching_dims:l "
                        "scatter_indices_batching_dims:l scatter_dims_to_operand_dims:l "
                        "index_vector_dim:i");
    case Subkind::kMeshReplicaGroups:
      return ReadStruct(terms, subkind, "mesh:A axes:A");
    case Subkind::kOutputOperandAlias:
      return ReadStruct(terms, subkind,
                        "output_tuple_indices:L operand_index:I operand_tuple_indices:L");
    case Subkind::kResultAccuracy:
      return ReadStruct(terms, subkind, "atol:f rtol:f ulps:i mode:M");
    case Subkind::kResultAccuracyMode: {
      in.Expect('<');
      const AttributeId mode = ReadEnumerator(in, subkind);
      in.Expect('>');
      return mode;
    }
    default:
      return subkind >= Subkind::kAllToAllParam ? ReadSdyBody(terms, subkind)
                                                : ReadEnumerator(in, subkind);
  }
}

}  // namespace hlocheck::stablehlo

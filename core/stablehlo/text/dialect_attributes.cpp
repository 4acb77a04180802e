// The attributes of `stablehlo` and `chlo`.
#include <algorithm>

#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/stablehlo/literals.h"
#include "core/stablehlo/text/term_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

struct Mnemonic {
  std::string_view dialect;
  std::string_view name;
  Sort sort;
};

constexpr auto kMnemonics = std::to_array<Mnemonic>({
    {"stablehlo", "bounds", Sort::kBounds},
    {"stablehlo", "channel_handle", Sort::kChannelHandle},
    {"stablehlo", "comparison_direction", Sort::kComparisonDirection},
    {"stablehlo", "comparison_type", Sort::kComparisonType},
    {"stablehlo", "conv", Sort::kConv},
    {"stablehlo", "dot", Sort::kDot},
    {"stablehlo", "dot_algorithm", Sort::kDotAlgorithm},
    {"stablehlo", "fft_type", Sort::kFftType},
    {"stablehlo", "gather", Sort::kGather},
    {"stablehlo", "output_operand_alias", Sort::kOutputOperandAlias},
    {"stablehlo", "precision", Sort::kPrecision},
    {"stablehlo", "replica_group_mesh_axes", Sort::kMeshReplicaGroups},
    {"stablehlo", "result_accuracy", Sort::kResultAccuracy},
    {"stablehlo", "result_accuracy_mode", Sort::kResultAccuracyMode},
    {"stablehlo", "rng_algorithm", Sort::kRngAlgorithm},
    {"stablehlo", "rng_distribution", Sort::kRngDistribution},
    {"stablehlo", "scatter", Sort::kScatter},
    {"stablehlo", "transpose", Sort::kTranspose},
    {"chlo", "comparison_direction", Sort::kChloComparisonDirection},
    {"chlo", "comparison_type", Sort::kChloComparisonType},
    {"chlo", "precision", Sort::kChloPrecision},
    {"chlo", "ragged_dot", Sort::kRaggedDot},
    {"mhlo", "fusion_kind", Sort::kFusionKind},
    {"sdy", "all_to_all_param", Sort::kAllToAllParam},
    {"sdy", "all_to_all_param_list", Sort::kAllToAllParams},
    {"sdy", "axis_ref", Sort::kAxis},
    {"sdy", "axis_ref_list", Sort::kAxisList},
    {"sdy", "dimension_sharding", Sort::kDimensionSharding},
    {"sdy", "list_of_axis_ref_lists", Sort::kAxisLists},
    {"sdy", "manual_axes", Sort::kManualAxes},
    {"sdy", "mesh", Sort::kMesh},
    {"sdy", "mesh_axis", Sort::kMeshAxis},
    {"sdy", "op_sharding_rule", Sort::kShardingRule},
    {"sdy", "propagation_edges", Sort::kPropagationEdges},
    {"sdy", "reduction_op", Sort::kReductionOp},
    {"sdy", "sharding", Sort::kSharding},
    {"sdy", "sharding_per_value", Sort::kShardingPerValue},
});

}  // namespace

AttributeId ReadEnumerator(Parser& in, Sort sort) {
  const Span word = in.Peek() == '"' ? in.ExpectString().text : in.EatWord();
  const AttributeId value = in.attributes().Enumerator(sort, in.Text(word));
  if (value != kNone) return value;
  std::string choices;
  std::vector<std::string_view> names;
  for (std::string_view words = InfoOf(sort).words; !words.empty();) {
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
  return in.attributes().Tag(in.builder().AddIntList(bounds), Sort::kBounds);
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
      if (in.attributes().SortOf(mode) == Sort::kResultAccuracyMode) return mode;
      in.Fail(ReaderRule::kAttributeValue, token,
              Format("`mode` must be {}", InfoOf(Sort::kResultAccuracyMode).name));
    }
    default:
      if (const AttributeId value = terms.ReadAttribute(); value != kNone) return value;
      throw Abandoned{};
  }
}

constexpr size_t kMostFields = 9;
using Fields = std::array<AttributeId, kMostFields>;

// `name = value, ...>`, in any order.
AttributeId ReadFields(TermReader& terms, Sort sort, std::string_view description) {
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
                               Format("{} has no field {}", InfoOf(sort).name, in.Quote(name))),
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
              Format("{} needs the field `{}`", InfoOf(sort).name, names[i]));
    }
    if (letters[i] == 'l') fields[i] = in.builder().AddIntList({});
    if (letters[i] == 'i') fields[i] = in.builder().AddInt(0);
    if (letters[i] == 'f') fields[i] = in.builder().AddFloat(0);
  }
  return in.attributes().Record(sort,
                                std::span(fields).first(count + (sort == Sort::kAxis ? 1 : 0)));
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
        terms, Sort::kConv,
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
  const AttributeId axes = in.ListAttribute('[', ']', Sort::kList, [&] {
    const Span token = in.NextToken();
    const AttributeId axis =
        in.Peek() == '<' ? ReadVariant(terms, "mesh_axis").value_or(kNone) : ReadField(terms, 'a');
    if (in.attributes().SortOf(axis) == Sort::kMeshAxis) return axis;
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
  return in.attributes().Record(Sort::kMesh, {axes, in.builder().AddIntList(devices)});
}

}  // namespace

AttributeId ReadStruct(TermReader& terms, Sort sort, std::string_view description) {
  terms.in().Expect('<');
  return ReadFields(terms, sort, description);
}

Sort SortOfMnemonic(std::string_view dialect, std::string_view mnemonic) {
  for (const Mnemonic& known : kMnemonics) {
    if (known.name == mnemonic && known.dialect == dialect) return known.sort;
  }
  return dialect == "mhlo" ? SortOfMnemonic("stablehlo", mnemonic) : Sort::kOther;
}

AttributeId ReadNestedRaggedDot(TermReader& terms) {
  Parser& in = terms.in();
  in.Expect('<');
  in.ExpectKey("dot_dimension_numbers");
  in.Eat("#mhlo.dot");
  const Range items = in.module().attributes[ReadBody(terms, Sort::kDot)].items;
  std::vector<AttributeId> fields;
  for (const Entry& field : in.module().Entries(items)) fields.push_back(field.value);
  for (const std::string_view key : {"lhs_ragged_dimensions", "rhs_group_dimensions"}) {
    in.Eat(',');
    fields.push_back(in.EatKey(key) ? ReadField(terms, 'l') : in.builder().AddIntList({}));
  }
  in.Expect('>');
  return in.attributes().Record(Sort::kRaggedDot, fields);
}

AttributeId ReadConvolutionLayout(Parser& in) {
  Fields fields;
  ReadLayoutPart(in, "bf", fields);
  in.Expect("x");
  ReadLayoutPart(in, "io", std::span(fields).subspan(3));
  in.Expect("->");
  ReadLayoutPart(in, "bf", std::span(fields).subspan(6));
  return in.attributes().Record(Sort::kConv, fields);
}

std::optional<AttributeId> ReadVariant(TermReader& terms, std::string_view mnemonic) {
  if (mnemonic == "mesh") return ReadStablehloMesh(terms);
  if (mnemonic == "mesh_axis") return ReadStruct(terms, Sort::kMeshAxis, "name:N size:I");
  if (mnemonic == "axis_ref") return ReadStruct(terms, Sort::kAxis, "name:S sub_axis_info:p");
  if (mnemonic != "type_extensions") return {};
  Parser& in = terms.in();
  in.Expect('<');
  in.ExpectKey("bounds");
  const AttributeId bounds = ReadBounds(in, '[', ']');
  in.Expect('>');
  return bounds;
}

AttributeId ReadBody(TermReader& terms, Sort sort) {
  Parser& in = terms.in();
  switch (sort) {
    case Sort::kBounds:
      return ReadBounds(in, '<', '>');
    case Sort::kChannelHandle:
      return ReadStruct(terms, sort, "handle:I type:I");
    case Sort::kConv:
      return ReadConv(terms);
    case Sort::kDot:
      return ReadStruct(terms, sort,
                        "lhs_batching_dimensions:l rhs_batching_dimensions:l "
                        "lhs_contracting_dimensions:l rhs_contracting_dimensions:l");
    case Sort::kRaggedDot:
      return ReadStruct(terms, sort,
                        "lhs_batching_dimensions:l rhs_batching_dimensions:l "
                        "lhs_contracting_dimensions:l rhs_contracting_dimensions:l "
                        "lhs_ragged_dimensions:l rhs_group_dimensions:l");
    case Sort::kDotAlgorithm:
      return ReadStruct(terms, sort,
                        "lhs_precision_type:T rhs_precision_type:T accumulation_type:T "
                        "lhs_component_count:I rhs_component_count:I num_primitive_operations:I "
                        "allow_imprecise_accumulation:B");
    case Sort::kGather:
      return ReadStruct(terms, sort,
                        "offset_dims:l collapsed_slice_dims:l operand_batching_dims:l "
                        "start_indices_batching_dims:l start_index_map:l index_vector_dim:i");
    case Sort::kScatter:
      return ReadStruct(terms, sort,
                        "update_window_dims:l inserted_window_dims:l input_batching_dims:l "
                        "scatter_indices_batching_dims:l scatter_dims_to_operand_dims:l "
                        "index_vector_dim:i");
    case Sort::kMeshReplicaGroups:
      return ReadStruct(terms, sort, "mesh:A axes:A");
    case Sort::kOutputOperandAlias:
      return ReadStruct(terms, sort,
                        "output_tuple_indices:L operand_index:I operand_tuple_indices:L");
    case Sort::kResultAccuracy:
      return ReadStruct(terms, sort, "atol:f rtol:f ulps:i mode:M");
    case Sort::kResultAccuracyMode: {
      in.Expect('<');
      const AttributeId mode = ReadEnumerator(in, sort);
      in.Expect('>');
      return mode;
    }
    default:
      return sort >= Sort::kAllToAllParam ? ReadSdyBody(terms, sort) : ReadEnumerator(in, sort);
  }
}

}  // namespace hlocheck::stablehlo

#include "core/formats/hlo/proto/records.h"

#include <algorithm>

#include "core/formats/hlo/proto/fields.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

Entry NamedEntry(Builder& builder, std::string_view name, AttributeId value) {
  return {builder.InternKey(builder.AddText(name)), value};
}

// Text cannot even write a negative position, or one position twice.
void CheckPositions(Builder& builder, const Message& numbers, std::string_view array,
                    Ints positions) {
  std::ranges::sort(positions);
  const auto repeated = std::ranges::adjacent_find(positions);
  if (positions[0] >= 0 && repeated == positions.end()) return;
  Fail(builder, ReaderRule::kAttributeValue, numbers,
       positions[0] < 0 ? Format("the {}'s dimension numbers include {}", array, positions[0])
                        : Format("the {}'s dimension numbers have {} twice", array, *repeated));
}

AttributeId DecodeEntryLayout(Builder& builder, ShapeDecoder& shapes, const Message& program) {
  std::vector<Entry> parameters;
  program.EachBytes(1, [&](std::string_view shape) {
    parameters.push_back({kNone, shapes.DecodeAttribute(shape)});
  });
  const Entry result{kNone, shapes.DecodeAttribute(program.Bytes(2))};
  const Entry signature[] = {{key::kParameterTypes, builder.AddList(parameters)},
                             {key::kResultTypes, builder.AddList({&result, 1})}};
  return builder.AddDictionary(signature);
}

AttributeId DecodeModuleAliases(Builder& builder, const Message& aliases) {
  constexpr Field kKind = 4;
  constexpr int64_t kMustAlias = 2;
  std::vector<Entry> items;
  aliases.Each(1, [&](const Message& alias) {
    std::vector<Entry> fields;
    AddFields(builder, alias,
              {{1, key::kOutputIndex}, {2, key::kParameterNumber}, {3, key::kParameterIndex}},
              fields);
    const Span kind = builder.AddText(alias.Int(kKind) == kMustAlias ? "must-alias" : "may-alias");
    fields.push_back({key::kKind, builder.AddString(kind)});
    items.push_back({kNone, builder.AddDictionary(fields)});
  });
  return builder.AddList(items);
}

}  // namespace

void AddFields(Builder& builder, const Message& message, std::initializer_list<Keyed> fields,
               std::vector<Entry>& entries) {
  for (const auto [field, key] : fields) {
    entries.push_back({key, Keys()[key].kind == AttributeKind::kInts
                                ? builder.AddIntList(message.IntsOf(field))
                                : builder.AddInt(message.Int(field))});
  }
}

AttributeId DecodeRows(Builder& builder, const Message& owner, Field rows,
                       std::initializer_list<Keyed> fields) {
  std::vector<Entry> items;
  owner.Each(rows, [&](const Message& row) {
    std::vector<Entry> entries;
    AddFields(builder, row, fields, entries);
    items.push_back({kNone, builder.AddDictionary(entries)});
  });
  return builder.AddList(items);
}

void AddColumns(Builder& builder, const Message& owner, Field rows,
                std::initializer_list<Keyed> fields, std::vector<Entry>& entries) {
  Ints column;
  for (const Keyed& keyed : fields) {
    column.clear();
    owner.Each(rows, [&](const Message& row) { column.push_back(row.Int(keyed.field)); });
    entries.push_back({keyed.key, builder.AddIntList(column)});
  }
}

void AddDimLabels(Builder& builder, const Message& numbers, std::vector<Entry>& entries) {
  const auto add = [&](std::string_view array, Keyed first, Keyed second, Keyed spatial) {
    Ints positions = numbers.IntsOf(spatial.field);
    const size_t count = positions.size();
    positions.insert(positions.end(), {numbers.Int(first.field), numbers.Int(second.field)});
    CheckPositions(builder, numbers, array, positions);
    AddFields(builder, numbers, {first, second, spatial}, entries);
    return count;
  };
  const size_t input = add("input", {7, key::kInputBatchDimension},
                           {8, key::kInputFeatureDimension}, {11, key::kInputSpatialDimensions});
  const size_t kernel =
      add("kernel", {3, key::kKernelInputFeatureDimension}, {4, key::kKernelOutputFeatureDimension},
          {6, key::kKernelSpatialDimensions});
  const size_t output =
      add("output", {9, key::kOutputBatchDimension}, {10, key::kOutputFeatureDimension},
          {12, key::kOutputSpatialDimensions});
  if (input == kernel && input == output) return;
  Fail(builder, ReaderRule::kAttributeValue, numbers,
       Format("the input, kernel and output have {}, {} and {} spatial dimensions, but must agree",
              input, kernel, output));
}

AttributeId DecodeFrontendAttributes(Builder& builder, const Message& attributes) {
  const Module& module = builder.module();
  std::vector<Entry> entries;
  attributes.Each(1, [&](const Message& pair) {
    entries.push_back({builder.InternKey(SpanOf(module, pair.Bytes(1))),
                       builder.AddString(SpanOf(module, pair.Bytes(2)))});
  });
  // A map's order is arbitrary. Text sorts it.
  std::ranges::sort(entries, {}, [&](const Entry& entry) { return module.KeyName(entry.key); });
  return builder.AddDictionary(entries);
}

AttributeId DecodeOrigin(Builder& builder, const Message& original_value) {
  std::vector<Entry> leaves;
  original_value.Each(1, [&](const Message& leaf) {
    leaves.push_back({kNone, builder.AddIntList(leaf.IntsOf(1))});
  });
  return leaves.empty() ? kNone : builder.AddList(leaves);
}

AttributeId DecodeResultAccuracy(Builder& builder, const Message& accuracy) {
  enum : Field { kMode = 1, kTolerance = 2 };
  Entry choice;
  if (accuracy.Has(kTolerance)) {
    const Message bounds = accuracy.Child(kTolerance);
    const Entry fields[] = {
        NamedEntry(builder, "atol", builder.AddFloat(bounds.Real(1))),
        NamedEntry(builder, "rtol", builder.AddFloat(bounds.Real(2))),
        NamedEntry(builder, "ulps", builder.AddFloat(static_cast<double>(bounds.Int(3))))};
    choice = NamedEntry(builder, "tolerance", builder.AddDictionary(fields));
  } else if (accuracy.Int(kMode) != 0) {
    choice = {key::kMode, builder.AddString(builder.AddText("highest"))};
  }
  return choice.value == kNone ? kNone : builder.AddDictionary({&choice, 1});
}

AttributeId DecodeSparsity(Builder& builder, const Message& config) {
  std::vector<Entry> operands;
  for (const Field side : {1, 2}) {
    if (!config.Has(side)) continue;
    const Message operand = config.Child(side);
    std::vector<Entry> fields;
    AddFields(builder, operand, {{1, key::kNumNonZero}, {2, key::kBlockSize}}, fields);
    fields.push_back(NamedEntry(builder, "dimension", builder.AddInt(operand.Int(3))));
    fields.push_back(NamedEntry(builder, "stride", builder.AddInt(operand.Int(4))));
    operands.push_back(
        NamedEntry(builder, side == 1 ? "lhs" : "rhs", builder.AddDictionary(fields)));
  }
  return operands.empty() ? kNone : builder.AddDictionary(operands);
}

Range DecodeModuleAttributes(Builder& builder, ShapeDecoder& shapes, const Message& module) {
  std::vector<Entry> entries;
  if (module.Has(of_module::kSchedule))
    entries.push_back({key::kIsScheduled, builder.AddBool(true)});
  if (const Message aliases = module.Child(of_module::kInputOutputAlias); aliases.Has(1)) {
    entries.push_back({key::kInputOutputAlias, DecodeModuleAliases(builder, aliases)});
  }
  if (const Message donors = module.Child(of_module::kBufferDonor); donors.Has(1)) {
    entries.push_back(
        {key::kBufferDonor,
         DecodeRows(builder, donors, 1, {{1, key::kParameterNumber}, {2, key::kParameterIndex}})});
  }
  if (const Message frontend = module.Child(of_module::kFrontendAttributes); frontend.Has(1)) {
    entries.push_back({key::kFrontendAttributes, DecodeFrontendAttributes(builder, frontend)});
  }
  if (const Message devices = module.Child(of_module::kDeviceAssignment); devices.Has(1)) {
    AddFields(builder, devices, {{1, key::kReplicaCount}, {2, key::kNumPartitions}}, entries);
  }
  try {
    entries.push_back(
        {key::kEntryComputationLayout,
         DecodeEntryLayout(builder, shapes, module.Child(of_module::kHostProgramShape))});
  } catch (const hlo::Abandoned&) {
    builder.module().findings.back().help = "this is in the module's `host_program_shape`";
  }
  return builder.AddEntries(entries);
}

}  // namespace hlocheck::proto

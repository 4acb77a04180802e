// The rows of attributes.def.
#pragma once

#include <array>
#include <string_view>

#include "core/formats/hlo/proto/message.h"
#include "core/formats/hlo/text/attributes/attribute_table.h"

namespace hlocheck::proto {

enum class Form : uint8_t {
  kAliases,
  kBool,
  kChannel,
  kComparisonType,
  kDimLabels,
  kDomain,
  kEnum,
  kEnums,
  kFloat,
  kGroupCount,
  kInt,
  kInts,
  kLiteral,
  kOneInt,
  kPadding,
  kPairs,
  kPermuteSizes,
  kReplicaGroups,
  kResultAccuracy,
  kShape,
  kShapes,
  kSlice,
  kSparsity,
  kString,
  kThread,
  kTriState,
  kWindow,
  kWord,
};

struct AttributeSource {
  hlo::AttributeRow row = 0;
  Form form = Form::kBool;
  std::array<uint8_t, 4> path = {};  // Ends in 0.
  std::string_view enumerators = {};
};

// Null for an attribute that no field holds.
const AttributeSource* FindSource(Id opcode, hlo::AttributeRow row);

// Whether an optional attribute can have a value though the field at its path is absent.
bool CountsWhenAbsent(const AttributeSource& source);

}  // namespace hlocheck::proto

// Attributes that are messages of their own, under the keys that docs/ir.md gives them.
#pragma once

#include <initializer_list>
#include <vector>

#include "core/formats/hlo/proto/shapes.h"

namespace hlocheck::proto {

// A field of a small message, and its key, whose kind says whether it is one integer or a list.
struct Keyed {
  Field field;
  KeyId key;
};

// Adds an entry for each field.
void AddFields(Builder& builder, const Message& message, std::initializer_list<Keyed> fields,
               std::vector<Entry>& entries);
// Of the repeated message `rows`: a list of dictionaries.
AttributeId DecodeRows(Builder& builder, const Message& owner, Field rows,
                       std::initializer_list<Keyed> fields);
// The same, but adds an entry for each field, with that field of every row.
void AddColumns(Builder& builder, const Message& owner, Field rows,
                std::initializer_list<Keyed> fields, std::vector<Entry>& entries);

void AddDimLabels(Builder& builder, const Message& numbers, std::vector<Entry>& entries);
AttributeId DecodeFrontendAttributes(Builder& builder, const Message& attributes);
// These three give kNone where text would write nothing.
AttributeId DecodeOrigin(Builder& builder, const Message& original_value);
AttributeId DecodeResultAccuracy(Builder& builder, const Message& accuracy);
AttributeId DecodeSparsity(Builder& builder, const Message& config);

// Those of an `HloModuleProto`. Mistakes are reported, and their attributes left out.
Range DecodeModuleAttributes(Builder& builder, ShapeDecoder& shapes, const Message& module);

}  // namespace hlocheck::proto

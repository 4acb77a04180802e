// How attributes are stored. Plugins reach them only through the host's accessors.
#pragma once

#include <cstdint>

#include "core/ir/ids.h"

namespace hlocheck {

enum class AttributeKind : uint8_t {
  kBool = HLOCHECK_ATTRIBUTE_BOOL,
  kInt = HLOCHECK_ATTRIBUTE_INT,
  kFloat = HLOCHECK_ATTRIBUTE_FLOAT,
  kString = HLOCHECK_ATTRIBUTE_STRING,
  kInts = HLOCHECK_ATTRIBUTE_INTS,
  kList = HLOCHECK_ATTRIBUTE_LIST,
  kDictionary = HLOCHECK_ATTRIBUTE_DICTIONARY,
  kType = HLOCHECK_ATTRIBUTE_TYPE,
  kLiteral = HLOCHECK_ATTRIBUTE_LITERAL,
  kSymbol = HLOCHECK_ATTRIBUTE_SYMBOL,
  kOpaque = HLOCHECK_ATTRIBUTE_OPAQUE,
};

// Immutable, so that every op with the same spelling can share one.
struct Attribute {
  AttributeKind kind;
  // For the reader's SourceDetails. In a string, anything but 0 means that it is still escaped.
  // In a number of MLIR, it is one more than the id of its element type.
  uint8_t encoding = 0;
  TypeId type = kNone;  // Of a type or a literal.
  union {
    int64_t integer = 0;  // kBool, kInt
    double real;          // kFloat
    Span text;            // kString, kSymbol, kOpaque, kLiteral
    Range items;          // kInts: in Module::ints. kList, kDictionary: in Module::entries.
    LayoutId layout;      // kType
  };
};
static_assert(sizeof(Attribute) == 16);

// Whether a literal of `count` elements is surely a splat: no other spelling has less than a bit
// for each element.
inline bool IsWrittenOnce(const Attribute& literal, int64_t count) {
  return int64_t{literal.text.size()} * 8 < count;
}

// An attribute where it is used: on an op, a computation or the module, or inside another.
struct Entry {
  KeyId key = kNone;  // kNone in a list.
  AttributeId value = kNone;
  Span span;  // From the key to the end of the value. Entries made from one spelling share it.
};

}  // namespace hlocheck

// How each dialect encodes its attributes and types. An entry starts with a code of its dialect's.
#pragma once

#include "core/formats/mlir/bytecode/entry_reader.h"

namespace hlocheck::bytecode {

// builtin.cpp
AttributeId DecodeBuiltinAttribute(EntryReader& in);
TypeId DecodeBuiltinType(EntryReader& in);
TypeId DecodeQuantType(EntryReader& in);

// stablehlo.cpp
AttributeId DecodeStablehloAttribute(EntryReader& in);
AttributeId DecodeChloAttribute(EntryReader& in);
TypeId DecodeStablehloType(EntryReader& in);

// vhlo.cpp
AttributeId DecodeVhloAttribute(EntryReader& in);
TypeId DecodeVhloType(EntryReader& in);

// sdy.cpp
AttributeId DecodeSdyAttribute(EntryReader& in);

inline constexpr uint64_t kBuiltinFunctionCode = 2;
inline constexpr uint64_t kVhloFunctionCode = 8;

inline bool IsFunctionCode(MlirDialect dialect, uint64_t code) {
  return (dialect == MlirDialect::kBuiltin && code == kBuiltinFunctionCode) ||
         (dialect == MlirDialect::kVhlo && code == kVhloFunctionCode);
}

// `names` has, by code, the name of each type that has no parts, and `-` for any other. Gives kNone
// for such another.
TypeId ScalarWithCode(EntryReader& in, std::string_view names, uint64_t code);

}  // namespace hlocheck::bytecode

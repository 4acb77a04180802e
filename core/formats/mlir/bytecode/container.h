// A bytecode file's header, sections and tables: all that is the same for every dialect.
#pragma once

#include <string_view>
#include <vector>

#include "core/formats/mlir/bytecode/cursor.h"
#include "core/ir/module.h"

namespace hlocheck::bytecode {

// The version of MLIR's format that brought each change.
enum FormatVersion : uint64_t {
  kVersionedDialects = 1,
  kRegionSections = 2,
  kUseListOrders = 3,
  kOptionalArgumentLocations = 4,
  kProperties = 5,
  kNativeSegmentSizes = 6,
};

// Of a dialect or an op. Many things share a name, so a long one would be copied many times.
inline constexpr size_t kLongestName = 256;

enum class MlirDialect : uint8_t { kOther, kBuiltin, kChlo, kQuant, kSdy, kStablehlo, kVhlo };

struct Section {
  uint8_t id;
  Span data;
};

Section ReadSection(Cursor& in);

struct Container {
  struct NamedDialect {
    std::string_view name;
    MlirDialect known_as;
  };
  struct OpName {
    uint32_t dialect;
    std::string_view name;        // Without the dialect's.
    bool was_registered = false;  // The writer knew the op.
  };
  // An attribute or a type.
  struct Encoded {
    Span bytes;
    uint32_t dialect;
    bool is_text;  // Its dialect has no encoding for it, so it is written as text.
  };

  // Gives the module its artifact version. Throws Refusal if that is too new, or at damage.
  explicit Container(Module& module);

  Cursor At(Span span) const { return {input, span}; }
  Span String(Cursor& in) const { return strings[in.Index(strings.size(), "string")]; }
  MlirDialect DialectOf(const Encoded& entry) const { return dialects[entry.dialect].known_as; }

  std::string_view input;
  uint64_t version = 0;
  std::vector<Span> blobs;  // By resource: its bytes, or empty.
  bool has_vhlo = false;
  bool is_newer_artifact = false;  // Than any StableHLO that hlocheck knows.
  std::vector<Span> strings;
  std::vector<NamedDialect> dialects;
  std::vector<OpName> op_names;
  std::vector<Encoded> attributes;
  std::vector<Encoded> types;
  std::vector<Span> properties;
  Span ops;

 private:
  void ReadStrings(Cursor in);
  void ReadDialects(Cursor in);
  void ReadEntries(Cursor sizes, Cursor data);
  void ReadProperties(Cursor in);
  void ReadResources(Cursor index, Cursor data);
  std::string_view Name(Cursor& in, bool has_flag, bool& flag) const;
};

}  // namespace hlocheck::bytecode

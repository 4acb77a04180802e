// Where ops came from, and the decoding of strings and literals.
#pragma once

#include <tsl/robin_map.h>

#include <utility>
#include <vector>

#include "core/ir/module.h"

namespace hlocheck::stablehlo {

using LocationId = Id;

// One of MLIR's locations. Those that it refers to may come later, and may form a cycle.
struct SourceLocation {
  enum Kind : uint8_t {
    kUnknown,
    kFile,      // `text` and `line`
    kName,      // `text`, of `first`
    kCallSite,  // `first`, called from `second`
    kFused,     // `first` and, if that says nothing, `second`
  };
  Kind kind = kUnknown;
  bool is_escaped = false;
  uint32_t line = 0;
  Span text = {};
  LocationId first = kNone;
  LocationId second = kNone;
};

class MlirDetails final : public SourceDetails {
 public:
  LocationId AddLocation(const SourceLocation& location) {
    locations.push_back(location);
    return static_cast<LocationId>(locations.size() - 1);
  }

  std::vector<Frame> Origin(const Module& module, OpId op) const override;
  std::string Label(const Module& module, ValueId value) const override;
  std::string Unescape(std::string_view text) const override;
  bool ReadLiteral(const Module& module, const Attribute& literal, std::span<int64_t> ints,
                   std::span<double> reals) const override;

  std::vector<SourceLocation> locations;
  std::vector<LocationId> op_locations;                            // By op; each may be kNone.
  std::vector<std::pair<ValueId, LocationId>> argument_locations;  // In the order of values.

 private:
  std::string TextOf(const Module& module, const SourceLocation& location) const;
  std::string NameIn(const Module& module, LocationId id) const;
  AttributeId ResultInfo(const Module& module, ValueId value) const;

  mutable bool has_result_infos_ = false;
  mutable tsl::robin_map<ValueId, AttributeId> result_infos_;
};

}  // namespace hlocheck::stablehlo

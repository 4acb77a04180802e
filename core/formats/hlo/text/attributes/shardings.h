// Whether a sharding suits its value, and whether its devices fill its tiles, is left to plugins.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/hlo/text/attributes/mesh.h"
#include "core/formats/hlo/text/parser.h"

namespace hlocheck::hlo {

struct SingleSharding {
  std::string_view kind = "tiled";
  std::vector<int64_t> tile_dims;
  std::vector<int64_t> devices;
  std::optional<DeviceIota> iota;
  std::vector<std::string_view> last_tile_dims;

  // What the kind lacks or cannot have, or null.
  const char* FindContradiction() const;
  AttributeId AddTo(Builder& builder) const;
};

// Works out the tiles that a sharding over a mesh stands for. Dimensions come before subgroups.
class MeshTiles {
 public:
  void AddDimension(std::span<const AxisPart> parts);
  void AddSubgroup(std::string_view kind, std::span<const AxisPart> parts);
  // The axes that nothing has used are replicated too.
  SingleSharding Finish(const MeshAxes& mesh, std::vector<AxisPart> replicated);

 private:
  SingleSharding sharding_;
  std::vector<AxisPart> order_;
  bool splits_data_ = false;
};

// `elements` is a list of shardings.
AttributeId AddTupleSharding(Builder& builder, AttributeId elements);

// `{devices=[2,1]0,1}`, `{{replicated}, {manual}}`, `{mesh['x'=2], [{'x'}, {}]}`
AttributeId ReadSharding(Parser& in);

// `{kind="sharding", entry={...}, exit={...}}`
AttributeId ReadDomain(Parser& in);

}  // namespace hlocheck::hlo

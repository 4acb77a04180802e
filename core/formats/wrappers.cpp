#include "core/formats/wrappers.h"

#include <optional>

#include "core/formats/hlo/proto/envelope.h"
#include "core/formats/hlo/proto/message.h"
#include "core/formats/mlir/bytecode/reader.h"
#include "core/ir/decoded_elements.h"
#include "core/ir/refusal.h"

namespace hlocheck {
namespace {

// A table of a FlatBuffer. Whatever lies outside the bytes counts as absent.
class FlatTable {
 public:
  // `reference` is where the offset to the table is.
  FlatTable(std::string_view bytes, size_t reference) : bytes_(bytes), table_(Follow(reference)) {
    const auto back = static_cast<int32_t>(Number(table_, 4));
    slots_ = table_ - static_cast<size_t>(int64_t{back});
  }

  // Where the field is, or 0.
  size_t Field(size_t number) const {
    const size_t slot = 4 + 2 * number;
    const uint64_t offset = slot < Number(slots_, 2) ? Number(slots_ + slot, 2) : 0;
    return offset != 0 && offset < Number(slots_ + 2, 2) ? table_ + offset : 0;
  }

  std::optional<std::string_view> Bytes(size_t number) const {
    const size_t vector = Follow(Field(number));
    const uint64_t size = Number(vector, 4);
    if (Field(number) == 0 || vector + 4 + size > bytes_.size()) return {};
    return bytes_.substr(vector + 4, size);
  }

  uint64_t Number(size_t at, size_t size) const {
    return at < bytes_.size() && size <= bytes_.size() - at ? LittleEndian(bytes_.substr(at, size))
                                                            : 0;
  }

 private:
  size_t Follow(size_t reference) const { return reference + Number(reference, 4); }

  std::string_view bytes_;
  size_t table_;
  size_t slots_ = 0;
};

// Of the table `Exported`.
enum ExportField : uint8_t { kSchemaVersion = 0, kFunctionName = 1, kBytecode = 13, kVjp = 17 };

}  // namespace

bool IsJaxExport(std::string_view bytes) {
  constexpr uint64_t kFarthestRoot = 256;
  constexpr uint64_t kHighestVersion = 100;
  if (bytes.size() < 4 || LittleEndian(bytes.substr(0, 4)) > kFarthestRoot) return false;
  const FlatTable root(bytes, 0);
  return root.Field(kSchemaVersion) != 0 && root.Field(kFunctionName) != 0 &&
         root.Field(kBytecode) != 0 && root.Number(root.Field(kSchemaVersion), 2) < kHighestVersion;
}

std::vector<std::string_view> ModulesOfJaxExport(std::string_view bytes) {
  constexpr size_t kHighestOrder = 64;
  std::vector<std::string_view> modules;
  for (size_t reference = 0; modules.size() <= kHighestOrder;) {
    const FlatTable exported(bytes, reference);
    const std::optional<std::string_view> module = exported.Bytes(kBytecode);
    if (!module || !module->starts_with(bytecode::kMagic)) break;
    modules.push_back(*module);
    reference = exported.Field(kVjp);
    if (reference == 0) return modules;
  }
  RefuseAsDamaged("the `jax.export` file is cut short or damaged");
}

// An `XSpace` starts with a plane, which has a name such as `/host:CPU`.
bool IsXprofTrace(std::string_view bytes) {
  if (!bytes.starts_with('\n') || bytes.substr(0, 32).find('\x12') == std::string_view::npos) {
    return false;
  }
  const std::string_view name = proto::StartOfField(proto::StartOfField(bytes, 1), 2);
  return name == "Task Environment" || name.starts_with("/host:") || name.starts_with("/device:") ||
         name.starts_with("#Chip");
}

std::vector<std::string_view> ModulesOfXprofTrace(std::string_view bytes) {
  enum : proto::Field {
    kPlanes = 1,
    kEventMetadata = 4,
    kMapValue = 2,
    kStats = 5,
    kBytesValue = 6
  };
  std::vector<std::string_view> modules;
  try {
    proto::Message(bytes).Each(kPlanes, [&](const proto::Message& plane) {
      plane.Each(kEventMetadata, [&](const proto::Message& entry) {
        entry.Child(kMapValue).Each(kStats, [&](const proto::Message& stat) {
          const std::string_view value = stat.Bytes(kBytesValue);
          if (proto::CountEnvelopes(value)) modules.push_back(value);
        });
      });
    });
  } catch (const protozero::exception&) {
    RefuseAsDamaged("the XProf trace is cut short or damaged");
  }
  if (modules.empty()) {
    throw Refusal{"the file is an XProf trace, but holds no module",
                  "profile a run that calls a compiled function, with `enable_hlo_proto` left on"};
  }
  return modules;
}

}  // namespace hlocheck

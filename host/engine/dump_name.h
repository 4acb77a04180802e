// What the name of a file in XLA's dump folder says about it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hlocheck {

// Its text points into the path.
struct DumpName {
  enum class Kind : uint8_t {
    kInput,          // MODULE.before_optimizations.txt
    kBetweenPasses,  // MODULE.NUMBER.PIPELINE.after_AFTER.before_BEFORE.txt
    kWithinPass,     // MODULE.NUMBER.AFTER.STEP.txt
    kShardyStep,     // MODULE/NUMBER.STEP.mlir
    kOutput,         // MODULE.cpu_after_optimizations.txt, or one of a TPU's last stages
  };

  // Grows as the module's compilation goes on.
  uint64_t Rank() const;

  // XLA leaves the module's name out of a file's name that would be too long.
  bool IsOfModuleOf(const DumpName& other) const {
    return module == other.module || (id == other.id && (module == id || other.module == id));
  }

  Kind kind;
  std::string_view id;      // The path up to the end of `module_0004`.
  std::string_view module;  // The path up to the end of `module_0004.jit_f`.
  std::string_view extension;
  uint32_t number = 0;
  std::string_view pipeline;
  std::string_view after;
  std::string_view before;
  std::string_view step;
};

// Nothing if `path` is not named as a stage of a module's compilation is.
std::optional<DumpName> ParseDumpName(std::string_view path);

// Gives the dumps that lack their module's name that of the others with their id.
class ModuleNames {
 public:
  // `paths` must outlive it.
  explicit ModuleNames(std::span<const std::string> paths);
  std::string_view ModuleOf(const DumpName& dump) const;

 private:
  std::map<std::string_view, std::string_view> by_id_;
};

// `path`, with `*` for what differs between two runs of the compiler: a module's id and timestamp,
// and the stage of a dump.
std::string StablePath(std::string_view path);

}  // namespace hlocheck

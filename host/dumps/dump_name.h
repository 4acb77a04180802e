// What the name of a file in XLA's dump folder says about it.
#pragma once

#include <cstdint>
#include <optional>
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
    kOutput,         // MODULE.cpu_after_optimizations.txt
  };

  // Grows as the module's compilation goes on.
  uint64_t Rank() const;

  Kind kind;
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

// `path`, with `*` for what differs between two runs of the compiler: a module's id and timestamp,
// and the stage of a dump.
std::string StablePath(std::string_view path);

}  // namespace hlocheck

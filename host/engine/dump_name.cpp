#include "host/engine/dump_name.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <vector>

#include "host/support/words.h"

namespace hlocheck {
namespace {

using NameParts = std::span<const std::string_view>;

constexpr std::string_view kModulePrefix = "module_";
constexpr std::string_view kAfterPrefix = "after_";
constexpr std::string_view kBeforePrefix = "before_";
constexpr size_t kLeastStageDigits = 4;
// In order. Only TPU's compiler writes all of them.
constexpr std::string_view kLastStages[] = {"after_optimizations_before_buffer_assignment",
                                            "after_optimizations_after_buffer_assignment",
                                            "after_optimizations", "after_codegen"};

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

uint32_t NumberOf(std::string_view digits) {
  uint32_t number = UINT32_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// From the start of `first` to the end of `last`, which are parts of one text.
std::string_view Through(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

// The parts between dots from `module_0004` on. Empty unless at most a timestamp comes before it.
NameParts FromModuleId(NameParts parts) {
  if (parts.size() > 1 && IsDigits(parts.front())) parts = parts.subspan(1);
  const std::string_view id = parts.front();
  return id.starts_with(kModulePrefix) && IsDigits(id.substr(kModulePrefix.size())) ? parts
                                                                                    : NameParts();
}

// Reads `NUMBER.PIPELINE...`, to the end of the name.
void ReadPassStage(NameParts stage, DumpName& name) {
  name.number = NumberOf(stage.front());
  const size_t last = stage.size() - 1;
  if (last >= 3 && stage[last].starts_with(kBeforePrefix) &&
      stage[last - 1].starts_with(kAfterPrefix)) {
    name.kind = DumpName::Kind::kBetweenPasses;
    name.pipeline = Through(stage[1], stage[last - 2]);
    name.after = stage[last - 1].substr(kAfterPrefix.size());
    name.before = stage[last].substr(kBeforePrefix.size());
  } else {
    name.kind = DumpName::Kind::kWithinPass;
    name.after = stage[1];
    name.step = Through(stage[2], stage[last]);
  }
}

// A module's name may hold dots and numbers, so the stage is looked for from the end. Gives the
// index of its first part, or 0.
size_t ReadStage(NameParts parts, DumpName& name) {
  const size_t last = parts.size() - 1;
  if (parts[last] == "before_optimizations") {
    name.kind = DumpName::Kind::kInput;
    return last;
  }
  for (uint32_t stage = 0; stage < std::size(kLastStages); ++stage) {
    if (!parts[last].ends_with(kLastStages[stage])) continue;
    name.kind = DumpName::Kind::kOutput;
    name.number = stage;
    if (kLastStages[stage] != "after_optimizations") name.step = kLastStages[stage];
    const bool names_gpu = last > 1 && parts[last - 1].starts_with("sm_") &&
                           parts[last].find("_gpu_") != std::string_view::npos;
    return names_gpu ? last - 1 : last;  // sm_9.0a_gpu_after_optimizations
  }
  // The reports that go with the compiled module.
  if (parts[last].find("after_optimizations") != std::string_view::npos) return 0;
  for (size_t first = last; first-- > 1;) {
    if (first + 2 <= last && parts[first].size() >= kLeastStageDigits && IsDigits(parts[first])) {
      ReadPassStage(parts.subspan(first), name);
      return first;
    }
  }
  return 0;
}

std::optional<DumpName> ParseShardyName(std::string_view path, NameParts parts) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos || parts.size() < 2 || !IsDigits(parts.front())) return {};
  const std::string_view folder = path.substr(0, slash);
  if (FromModuleId(Split(FileName(folder), '.')).empty()) return {};
  return DumpName{.kind = DumpName::Kind::kShardyStep,
                  .id = folder,
                  .module = folder,
                  .extension = ".mlir",
                  .number = NumberOf(parts.front()),
                  .step = Through(parts[1], parts.back())};
}

}  // namespace

uint64_t DumpName::Rank() const {
  // The last stages are numbered apart, and with gaps: any pass may have run unseen before each.
  if (kind == Kind::kOutput) return (uint64_t{number} + 1) << 33U;
  return kind == Kind::kInput ? 0 : uint64_t{number} + 1;
}

std::optional<DumpName> ParseDumpName(std::string_view path) {
  if (path.find(kModulePrefix) == std::string_view::npos) return {};
  for (const std::string_view extension :
       {".txt", ".txt.gz", ".hlo.pb", ".hlo.pb.gz", ".hlo", ".mlir"}) {
    if (!path.ends_with(extension)) continue;
    const std::string_view stem = path.substr(0, path.size() - extension.size());
    const std::vector<std::string_view> all_parts = Split(FileName(stem), '.');
    if (extension == ".mlir") return ParseShardyName(path, all_parts);
    const NameParts parts = FromModuleId(all_parts);
    DumpName name{.extension = extension};
    const size_t stage = parts.empty() ? 0 : ReadStage(parts, name);
    if (stage == 0) return {};
    name.id = Through(path, parts.front());
    name.module = Through(path, parts[stage - 1]);
    return name;
  }
  return {};
}

ModuleNames::ModuleNames(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const std::optional<DumpName> dump = ParseDumpName(path);
    if (!dump || dump->module == dump->id) continue;
    std::string_view& named = by_id_.try_emplace(dump->id, dump->module).first->second;
    named = std::min(named, dump->module);
  }
}

std::string_view ModuleNames::ModuleOf(const DumpName& dump) const {
  const auto named = dump.module == dump.id ? by_id_.find(dump.id) : by_id_.end();
  return named != by_id_.end() ? named->second : dump.module;
}

std::string StablePath(std::string_view path) {
  const std::optional<DumpName> dump = ParseDumpName(path);
  std::vector<std::string> names;
  for (const std::string_view name : Split(dump ? dump->module : path, '/')) {
    const std::vector<std::string_view> all_parts = Split(name, '.');
    const NameParts parts = FromModuleId(all_parts);
    // A file that is merely called module_1.hlo keeps its name.
    if (parts.empty() || parts.front().size() < kModulePrefix.size() + kLeastStageDigits) {
      names.emplace_back(name);
      continue;
    }
    std::string& stable = names.emplace_back("module_*");
    for (const std::string_view part : parts.subspan(1)) {
      stable.append(".").append(IsDigits(part) ? "*" : part);
    }
  }
  return Join(names, "/") + (!dump ? "" : dump->kind == DumpName::Kind::kShardyStep ? "/*" : ".*");
}

}  // namespace hlocheck

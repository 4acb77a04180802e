// Reads a file of one kind and checks it, as `hlocheck check` does.
#include <cstdio>
#include <cstdlib>

#include "core/formats/format_table.h"
#include "core/formats/read.h"
#include "host/engine/file_report.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/unit/copying.h"

namespace hlocheck {
namespace {

// "wrapper" stands for gzip, the formats that only hold modules, and any other file.
std::string_view KindOf(const Input& input) {
  const FileFormat* format = Recognize(input);
  return format != nullptr && format->read != nullptr ? format->name : "wrapper";
}

void RequireNo(const std::string& fault) {
  if (fault.empty()) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

}  // namespace
}  // namespace hlocheck

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  // Between them, these reach every bundled plugin and both settings of each target.
  static Engine plain(BundledOptions({}, {"plugins.cost.enabled=true"}));
  static Engine demanding(BundledOptions(
      {"strict", "compiled", "tpu", "gpu", "training", "on-device", "suspicious"},
      {"plugins.cost.enabled=true", "plugins.cost.charts=true", "plugins.shards.enabled=true"}));
  static const Plan& plain_plan = plain.PlanFor("-");
  static const Plan& demanding_plan = demanding.PlanFor("-");

  const std::string_view bytes = FuzzedBytes(data, size);
  Input input = Input::FromBytes(bytes);
  if (KindOf(input) != FUZZED_FORMAT) return 0;
  const Plan& plan = size % 2 == 0 ? plain_plan : demanding_plan;
  const Modules modules = ReadModules(std::move(input));
  // No module, however wrong, may keep a bundled plugin from doing its job.
  for (const auto& module : modules)
    RequireNo(DescribeResult("-", *module, RunPlugins(*module, plan), plan).failure);
  // The comparison takes twenty times as long as the rest, so only some inputs get it.
  if (size / 2 % 16 == 0 && !modules.front()->was_compressed) {
    RequireNo(modules.front()->is_text
                  ? testing::EffectOfCopying(testing::WithTwinLines(bytes), plan)
                  : testing::EffectOfCopying(bytes, plan));
  }
  return 0;
}

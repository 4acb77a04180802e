// Reads a file of one kind and checks it, as `hlocheck check` does.
#include <cstdio>
#include <cstdlib>

#include "core/formats/format_table.h"
#include "core/formats/read.h"
#include "host/engine/file_report.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/unit/copying.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  // Between them, these reach every bundled plugin and both settings of each target.
  static Engine plain(BundledOptions());
  static Engine demanding(BundledOptions({"strict", "compiled", "tpu", "training", "on-device"}));
  static const Plan& plain_plan = plain.PlanFor("-");
  static const Plan& demanding_plan = demanding.PlanFor("-");

  Input input = Input::FromBytes(FuzzedBytes(data, size));
  const FileFormat* format = Recognize(input);
  if ((format != nullptr ? format->name : "") != FUZZED_FORMAT) return 0;
  const std::unique_ptr<Module> module = ReadModule(std::move(input));
  const Plan& plan = size % 2 == 0 ? plain_plan : demanding_plan;
  const FileReport report = DescribeResult("-", *module, RunPlugins(*module, plan), plan);
  // No module, however wrong, may keep a bundled plugin from doing its job.
  std::string fault = report.failure;
  // The comparison takes twenty times as long as the rest, so only some inputs get it.
  if (fault.empty() && !module->was_compressed && size / 2 % 16 == 0) {
    const std::string_view bytes = FuzzedBytes(data, size);
    fault = module->is_text ? testing::EffectOfCopying(testing::WithTwinLines(bytes), plan)
                            : testing::EffectOfCopying(bytes, plan);
  }
  if (!fault.empty()) {
    std::fprintf(stderr, "%s\n", fault.c_str());
    std::abort();
  }
  return 0;
}

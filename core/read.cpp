#include "core/read.h"

#include <utility>

#include "core/ir/builder.h"

namespace hlocheck {

std::unique_ptr<Module> ReadModule(Input input) {
  auto module = std::make_unique<Module>(std::move(input));
  Builder builder(*module);
  if (module->input.too_large()) {
    builder.Report(ReaderRule::kInputSize, {}, "the file holds 2 GiB or more");
  }
  builder.Finish();
  return module;
}

}  // namespace hlocheck

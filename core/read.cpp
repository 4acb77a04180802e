#include "core/read.h"

#include <algorithm>
#include <utility>

#include "core/file/gzip.h"
#include "core/file/recognize.h"
#include "core/hlo/reader.h"
#include "core/ir/builder.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

void Refuse(Builder& builder, ReaderRule rule, Refusal refusal) {
  builder.module().is_text = !HasControlBytes(builder.module().input.bytes());
  builder.Report(rule, {}, std::move(refusal.message)).help = std::move(refusal.help);
}

// Replaces the module's input by what it holds. Gives false if that has failed.
bool Decompress(Builder& builder) {
  Module& module = builder.module();
  const uint64_t size = module.input.bytes().size();
  const uint64_t limit = std::clamp(size * kMaxExpansion, kFreelyExpandedBytes, kMaxInputBytes);
  Gunzipped gunzipped = Gunzip(module.input.bytes(), limit);
  module.was_compressed = true;
  if (gunzipped.contents.too_large()) {
    Refuse(builder, ReaderRule::kInputSize,
           {Format("the file's {} bytes of gzip expand to more than the limit of {} MiB", size,
                   (limit + 1) >> 20U),
            limit < kMaxInputBytes ? "if it is a module, unpack it first" : ""});
  } else if (!gunzipped.fault.empty()) {
    Refuse(builder, ReaderRule::kDamaged, {"the gzip file " + gunzipped.fault});
  } else {
    module.input = std::move(gunzipped.contents);
  }
  return module.findings.empty();
}

void ReadByKind(Builder& builder) {
  const Input& input = builder.module().input;
  switch (Recognize(input)) {
    case FileKind::kHloText:
      return hlo::ReadHlo(builder);
    case FileKind::kHloProto:
    case FileKind::kMlirBytecode:
    case FileKind::kOther:
      return Refuse(builder, ReaderRule::kNotAModule, DescribeOtherFile(input));
  }
}

}  // namespace

std::unique_ptr<Module> ReadModule(Input input) {
  auto module = std::make_unique<Module>(std::move(input));
  Builder builder(*module);
  if (module->input.too_large()) {
    Refuse(builder, ReaderRule::kInputSize, {"the file holds 2 GiB or more"});
  } else if (!IsGzip(module->input.bytes()) || Decompress(builder)) {
    ReadByKind(builder);
  }
  builder.Finish();
  return module;
}

}  // namespace hlocheck

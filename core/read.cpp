#include "core/read.h"

#include <algorithm>
#include <utility>

#include "core/bytecode/reader.h"
#include "core/file/gzip.h"
#include "core/file/recognize.h"
#include "core/hlo/reader.h"
#include "core/ir/builder.h"
#include "core/ir/limits.h"
#include "core/ir/refusal.h"
#include "core/proto/reader.h"
#include "core/stablehlo/text/reader.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

Input Decompress(std::string_view bytes) {
  const uint64_t size = bytes.size();
  const uint64_t limit = std::clamp(size * kMaxExpansion, kFreelyExpandedBytes, kMaxInputBytes);
  Gunzipped gunzipped = Gunzip(bytes, limit);
  if (gunzipped.contents.too_large()) {
    throw Refusal{Format("the file's {} bytes of gzip expand to more than the limit of {} MiB",
                         size, (limit + 1) >> 20U),
                  limit < kMaxInputBytes ? "if it is a module, unpack it first" : "",
                  ReaderRule::kInputSize};
  }
  if (!gunzipped.fault.empty()) RefuseAsDamaged("the gzip file " + gunzipped.fault);
  return std::move(gunzipped.contents);
}

void ReadByKind(Builder& builder) {
  const Input& input = builder.module().input;
  switch (Recognize(input)) {
    case FileKind::kHloText:
      return hlo::ReadHlo(builder);
    case FileKind::kMlirText:
      return stablehlo::ReadMlir(builder);
    case FileKind::kHloProto:
      return proto::ReadProto(builder);
    case FileKind::kMlirBytecode:
      return bytecode::ReadBytecode(builder);
    case FileKind::kOther:
      throw DescribeOtherFile(input);
  }
}

void Read(Module& module, Repetition repetition) {
  if (module.input.too_large()) {
    throw Refusal{"the file holds 2 GiB or more", {}, ReaderRule::kInputSize};
  }
  module.was_compressed = IsGzip(module.input.bytes());
  if (module.was_compressed) module.input = Decompress(module.input.bytes());
  Builder builder(module, repetition);
  ReadByKind(builder);
  builder.Finish();
}

// Keeps only what kind of file it is.
std::unique_ptr<Module> Refuse(Module& begun, const Refusal& refusal) {
  auto module = std::make_unique<Module>(std::move(begun.input));
  module->dialect = begun.dialect;
  module->is_text =
      begun.is_text && !module->input.too_large() && !HasControlBytes(module->input.bytes());
  module->was_compressed = begun.was_compressed;
  module->artifact_version = begun.artifact_version;
  Builder(*module).Report(refusal.rule, {}, refusal.message).help = refusal.help;
  return module;
}

}  // namespace

std::unique_ptr<Module> ReadModule(Input input, Repetition repetition) {
  auto module = std::make_unique<Module>(std::move(input));
  try {
    Read(*module, repetition);
  } catch (const Refusal& refusal) {
    return Refuse(*module, refusal);
  }
  return module;
}

}  // namespace hlocheck

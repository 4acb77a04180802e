#include "core/formats/format_table.h"

#include "core/formats/hlo/edits/speller.h"
#include "core/formats/hlo/proto/envelope.h"
#include "core/formats/hlo/proto/reader.h"
#include "core/formats/hlo/text/reader.h"
#include "core/formats/mlir/bytecode/container.h"
#include "core/formats/mlir/bytecode/reader.h"
#include "core/formats/mlir/edits/speller.h"
#include "core/formats/mlir/text/reader.h"
#include "core/formats/other_files.h"
#include "core/formats/wrappers.h"

namespace hlocheck {
namespace {

// The first that recognizes a file has it, so the least sure come last.
constexpr FileFormat kFileFormats[] = {
    {.name = "bytecode",
     .recognizes = [](const Input& in) { return in.bytes().starts_with(bytecode::kMagic); },
     .read = &bytecode::ReadBytecode},
    {.name = "proto",
     .recognizes = [](const Input& in) { return proto::CountEnvelopes(in.bytes()).has_value(); },
     .read = &proto::ReadProto},
    {.name = "jax-export",
     .recognizes = [](const Input& in) { return IsJaxExport(in.bytes()); },
     .unwrap = &ModulesOfJaxExport},
    {.name = "xprof",
     .recognizes = [](const Input& in) { return IsXprofTrace(in.bytes()); },
     .unwrap = &ModulesOfXprofTrace},
    {.name = "mlir",
     .recognizes = &stablehlo::LooksLikeMlir,
     .read = &stablehlo::ReadMlir,
     .is_of_compiler = &stablehlo::IsCompilerText,
     .make_speller = &MakeMlirSpeller},
    {.name = "hlo",
     .recognizes = &hlo::LooksLikeHlo,
     .read = &hlo::ReadHlo,
     .is_of_compiler = &hlo::IsCompilerText,
     .make_speller = &MakeHloSpeller},
};

}  // namespace

const FileFormat* Recognize(const Input& input) {
  for (const FileFormat& format : kFileFormats) {
    const bool is_text = format.make_speller != nullptr;
    if (!(is_text && IsUtf16(input.bytes())) && format.recognizes(input)) return &format;
  }
  return nullptr;
}

}  // namespace hlocheck

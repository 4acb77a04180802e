#include "core/formats/other_files.h"

#include <string_view>

#include "core/formats/format_table.h"
#include "core/formats/gzip.h"
#include "core/formats/hlo/text/scanner.h"
#include "core/formats/mlir/bytecode/reader.h"
#include "core/ir/locate.h"
#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr size_t kBytesThatTell = 8192;

// Things that are easily mistaken for a module, or that hold one.
struct OtherKind {
  std::string_view start;
  std::string_view name;
  std::string_view help = {};
};

constexpr std::string_view kUnpack =
    "unpack it first: of all compressed forms, hlocheck reads gzip";
constexpr std::string_view kDumpText = "dump the module with `--xla_dump_hlo_as_text`";
constexpr OtherKind kOtherKinds[] = {
    {"\x1f\x8b", "gzipped twice", "unpack it once"},
    {"PK\x03\x04", "a zip archive", kUnpack},
    {"\x28\xb5\x2f\xfd", "compressed with zstd", kUnpack},
    {"\3757zXZ", "compressed with xz", kUnpack},
    {"\x04\x22\x4d\x18", "compressed with lz4", kUnpack},
    {"BZh", "compressed with bzip2", kUnpack},
    {"\177ELF", "compiled machine code"},
    {"BC\xc0\xde", "LLVM bitcode"},
    {"; ModuleID", "LLVM IR"},
    {"\x89PNG", "a picture"},
    {"%PDF", "a PDF document"},
    {"\x93NUMPY", "a NumPy array"},
    {"digraph ", "a Graphviz graph", kDumpText},
    {"<!DOCTYPE html", "a web page", kDumpText},
    {"hlo_module {", "a protocol buffer in text format", kDumpText},
    {"name: \"", "a protocol buffer in text format", kDumpText},
    {"BufferAssignment:", "XLA's report of a buffer assignment"},
    {"Total bytes used:", "XLA's report of a buffer assignment"},
    {"HloLiveRange ", "XLA's report of live ranges"},
    {"Memory Space:", "XLA's report of memory use"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch its content with `git lfs pull`"},
};

Refusal DescribeBinaryFile(std::string_view bytes) {
  constexpr size_t kTarMagicAt = 257;
  if (bytes.size() > kTarMagicAt && bytes.substr(kTarMagicAt).starts_with("ustar")) {
    return {"the file is a tar archive, not a module", "unpack it, and check the folder"};
  }
  if (bytes.find(bytecode::kMagic) != std::string_view::npos) {
    return {"the file is not a module, but has MLIR bytecode inside it",
            "save the bytecode alone to a file"};
  }
  return {"the file is binary, but is neither an HLO proto nor MLIR bytecode"};
}

}  // namespace

bool HasControlBytes(std::string_view bytes) {
  for (const unsigned char byte : bytes.substr(0, kBytesThatTell)) {
    if (byte < '\t' || (byte > '\r' && byte < ' ' && byte != '\x1b')) return true;
  }
  return false;
}

bool IsUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true;
  return bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
         (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0);
}

Refusal DescribeOtherFile(const Input& input) {
  const std::string_view bytes = input.bytes();
  const hlo::Scanner first(bytes, ByteOrderMarkSize(bytes));
  if (first.AtEnd()) {
    return {bytes.find('/') == std::string_view::npos ? "the file is empty"
                                                      : "the file is empty but for comments"};
  }
  for (const OtherKind& kind : kOtherKinds) {
    if (first.At(kind.start)) {
      return {Format("the file is {}, not a module", kind.name), std::string(kind.help)};
    }
  }
  if (IsUtf16(bytes)) {
    return {"the file is in UTF-16, but a module's text must be UTF-8",
            "convert it with `iconv -f UTF-16 -t UTF-8`"};
  }
  if (HasControlBytes(bytes)) return DescribeBinaryFile(bytes);
  return {
      "the file is text, but is neither HLO nor StableHLO",
      "HLO starts with `HloModule` or a computation, and StableHLO with `module` or a function"};
}

bool MayHoldModule(const std::string& path) {
  try {
    Input start = Input::StartOfPath(path, kBytesThatTell);
    if (IsGzip(start.bytes())) start = Gunzip(start.bytes(), kBytesThatTell).contents;
    if (Recognize(start) != nullptr) return true;
    if (!IsUtf16(start.bytes())) return false;
    // It cannot be read, but must not be taken for some other file.
    std::string ascii(start.bytes());
    std::erase_if(ascii, [](char c) { return c == 0 || c == '\xff' || c == '\xfe'; });
    return Recognize(Input::FromBytes(ascii)) != nullptr;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace hlocheck

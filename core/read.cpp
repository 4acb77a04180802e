#include "core/read.h"

#include <string_view>
#include <utility>

#include "core/hlo/reader.h"
#include "core/hlo/scanner.h"
#include "core/ir/builder.h"
#include "core/ir/locate.h"

namespace hlocheck {
namespace {

// By its byte-order mark, or by the zeros that ASCII has in it.
bool IsUtf16(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true;
  return bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
         (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0);
}

void ReportNotAModule(Builder& builder) {
  const std::string_view bytes = builder.module().input.bytes();
  const auto report = [&](const char* message) -> Finding& {
    return builder.Report(ReaderRule::kNotAModule, {}, message);
  };
  if (hlo::Scanner(bytes, ByteOrderMarkSize(bytes)).AtEnd()) {
    report(bytes.find('/') == std::string_view::npos ? "the file is empty"
                                                     : "the file is empty but for comments");
  } else if (IsUtf16(bytes)) {
    report("the file is in UTF-16, but a module's text must be UTF-8").help =
        "convert it with `iconv -f UTF-16 -t UTF-8`";
  } else if (bytes.find('\0') != std::string_view::npos) {
    builder.module().is_text = false;
    report("the file is binary, and not a module of a kind that hlocheck reads");
  } else {
    report("the file is not a module of a kind that hlocheck reads").help =
        "HLO text starts with `HloModule` or a computation";
  }
}

}  // namespace

std::unique_ptr<Module> ReadModule(Input input) {
  auto module = std::make_unique<Module>(std::move(input));
  Builder builder(*module);
  if (module->input.too_large()) {
    builder.Report(ReaderRule::kInputSize, {}, "the file holds 2 GiB or more");
  } else if (!IsUtf16(module->input.bytes()) && hlo::LooksLikeHlo(module->input)) {
    hlo::ReadHlo(builder);
  } else {
    ReportNotAModule(builder);
  }
  builder.Finish();
  return module;
}

}  // namespace hlocheck

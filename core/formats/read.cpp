#include "core/formats/read.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/formats/format_table.h"
#include "core/formats/gzip.h"
#include "core/formats/other_files.h"
#include "core/formats/pasted_text.h"
#include "core/formats/split.h"
#include "core/ir/builder.h"
#include "core/ir/limits.h"
#include "core/ir/locate.h"
#include "core/ir/refusal.h"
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

void RefuseIfPasted(std::string_view text, uint32_t failure) {
  if (std::optional<Refusal> pasted = DescribePastedText(text, failure)) throw std::move(*pasted);
}

// Where the text first fails, or kNone.
uint32_t FirstFailure(const Module& module) {
  uint32_t first = kNone;
  for (const Finding& finding : module.findings) {
    if (finding.rule->severity == Severity::kError) first = std::min(first, finding.span.begin);
  }
  return first;
}

void ReadByKind(Builder& builder) {
  const Input& input = builder.module().input;
  const FileFormat* format = Recognize(input);
  if (format == nullptr) {
    if (!HasControlBytes(input.bytes())) RefuseIfPasted(input.bytes(), 0);
    throw DescribeOtherFile(input);
  }
  if (format->read != nullptr) return format->read(builder);
  builder.module().is_text = false;
  builder.module().may_be_several = true;
}

bool IsOfCompiler(const Module& module) {
  return !module.is_text || Recognize(module.input)->is_of_compiler(module.input.bytes());
}

// A compiler makes no slips, so a name that it wrote is one of its release. Each is reported once.
void ExcuseNewerNames(Module& module) {
  const auto is_unknown = [](const Finding& finding) { return !finding.unknown_name.empty(); };
  if (std::ranges::none_of(module.findings, is_unknown) || !IsOfCompiler(module)) return;
  std::set<std::string> seen;
  std::erase_if(module.findings, [&](const Finding& finding) {
    return is_unknown(finding) && !seen.insert(finding.unknown_name).second;
  });
  for (Finding& finding : module.findings) {
    if (!is_unknown(finding)) continue;
    finding.rule = RuleOf(ReaderRule::kNewerName);
    finding.help = "it is taken for a name of another release, and only what is known is checked";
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
  ExcuseNewerNames(module);
  const std::string_view bytes = module.input.bytes();
  if (const uint32_t failure = FirstFailure(module); module.is_text && failure < bytes.size()) {
    RefuseIfPasted(bytes, failure);
    // What is missing is reported at the end of the line before.
    const size_t next = bytes.find_first_not_of("\r\n", failure + 1);
    if (next != std::string_view::npos && next != failure + 1) RefuseIfPasted(bytes, next);
  }
}

// Keeps only what kind of file it is.
std::unique_ptr<Module> Refuse(Module& begun, const Refusal& refusal) {
  auto module = std::make_unique<Module>(std::move(begun.input));
  module->dialect = begun.dialect;
  module->is_text =
      begun.is_text && !module->input.too_large() && !HasControlBytes(module->input.bytes());
  module->was_compressed = begun.was_compressed;
  module->artifact_version = begun.artifact_version;
  Builder(*module).Report(refusal.rule, refusal.span, refusal.message).help = refusal.help;
  return module;
}

size_t CountErrors(const Module& module) {
  return std::ranges::count_if(module.findings, [](const Finding& finding) {
    return finding.rule->severity == Severity::kError;
  });
}

Modules ReadWrapped(Module& wrapper) {
  const std::string_view bytes = wrapper.input.bytes();
  Modules modules;
  try {
    for (const std::string_view part : Recognize(wrapper.input)->unwrap(bytes)) {
      modules.push_back(ReadModule(Input::FromBytes(part)));
    }
  } catch (const Refusal& refusal) {
    modules.push_back(Refuse(wrapper, refusal));
  }
  return modules;
}

// Nothing unless the parts read at least as well as the whole: a marker may be just a comment, and
// several modules may share their aliases.
Modules ReadParts(const Module& whole) {
  const std::string_view text = whole.input.bytes();
  const std::vector<Span> parts = SplitModules(text, whole.dialect);
  Modules modules;
  if (parts.size() == 1) return modules;
  size_t errors = 0;
  uint32_t lines = 0;
  for (const Span part : parts) {
    Module& module = *modules.emplace_back(ReadModule(Input::FromBytes(whole.Text(part))));
    module.file_offset = part.begin;
    module.lines_before = lines;
    lines += static_cast<uint32_t>(std::ranges::count(whole.Text(part), '\n'));
    errors += CountErrors(module);
  }
  // What stands before the first module is not one more.
  if (errors > CountErrors(whole) || modules.front()->computations.empty()) modules.clear();
  return modules;
}

}  // namespace

// Looking for several modules would cost every file a pass, so it waits for a sign of them.
Modules ReadModules(Input input, std::string_view file_name) {
  std::unique_ptr<Module> whole = ReadModule(std::move(input));
  const bool was_compressed = whole->was_compressed;
  Modules modules;
  if (!whole->is_text && whole->may_be_several) {
    modules = ReadWrapped(*whole);
  } else if (whole->is_text && (whole->may_be_several || CountErrors(*whole) != 0)) {
    modules = ReadParts(*whole);
  }
  if (modules.empty()) modules.push_back(std::move(whole));
  for (const std::unique_ptr<Module>& module : modules) {
    module->file_name = file_name;
    module->was_compressed = was_compressed;
  }
  return modules;
}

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

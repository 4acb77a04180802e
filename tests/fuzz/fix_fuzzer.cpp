// Fixes a module, as `hlocheck fix` does, and outlines some of its ops.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <random>

#include "core/formats/format_table.h"
#include "core/formats/gzip.h"
#include "core/formats/read.h"
#include "core/ir/vocabulary.h"
#include "core/support/error.h"
#include "host/engine/fix_module.h"
#include "host/support/hash.h"
#include "tests/fuzz/fuzzing.h"

namespace hlocheck {
namespace {

// Ops near each other, which are most often of one computation.
Finding AnyOutlining(const Module& module, std::mt19937_64& random) {
  static constexpr Rule kRule{"fuzz.outline", Severity::kNote};
  constexpr Id kCallers[] = {opcode::kCall, opcode::kComposite, opcode::kFusion};
  const auto caller = std::make_shared<NewParts>(NewParts{kCallers[random() % 3]});
  if (caller->opcode == opcode::kComposite) {
    caller->attributes = {{"composite_name", HLOCHECK_ATTRIBUTE_STRING, {}, {}, "fuzz.op"}};
  }
  const size_t first = random() % module.ops.size();
  for (size_t left = 1 + random() % 4; left > 0; --left) {
    caller->outlined.push_back(static_cast<OpId>((first + random() % 6) % module.ops.size()));
  }
  Finding finding{&kRule};
  finding.edits = {{EditKind::kOutline, kNone, 0, kNone, caller}};
  return finding;
}

// Nothing if it is refused.
std::optional<std::string> TextOutlined(const Module& module,
                                        const std::vector<const Finding*>& findings) {
  try {
    return Spliced(module.input.bytes(), Rewrite(module, SpellerOf(module), findings).splices);
  } catch (const Error&) {
    return {};
  }
}

// Whatever is not refused must give a module that reads as cleanly as this one did.
void FuzzOutlining(std::string_view text) {
  const std::unique_ptr<Module> module = ReadModule(Input::FromBytes(text));
  if (!module->findings.empty() || module->ops.empty()) return;
  std::mt19937_64 random(StableHash(text));
  std::array<Finding, 4> findings;
  std::vector<const Finding*> accepted;
  for (Finding& finding : findings) {
    finding = AnyOutlining(*module, random);
    if (TextOutlined(*module, {&finding})) accepted.push_back(&finding);
  }
  if (accepted.empty()) return;
  const std::string outlined = TextOutlined(*module, accepted).value_or("");
  if (outlined.empty() || !ReadModule(Input::FromBytes(outlined))->findings.empty()) {
    std::fprintf(stderr, "outlining broke the module:\n%s\n", outlined.c_str());
    std::abort();
  }
}

}  // namespace
}  // namespace hlocheck

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace hlocheck;
  static Engine engine(BundledOptions());
  static const Plan& plan = engine.PlanFor("-");
  const auto fix = [](std::string_view text) {
    const FixedModule fixed =
        FixModule("-", Input::FromBytes(text), {&plan, &plan}, Severity::kNote);
    return std::string(fixed.revision.text());
  };

  // `fix` refuses these. Any other Error is the fault of a bundled plugin or of the rewriter.
  const std::string_view text = FuzzedBytes(data, size);
  if (IsGzip(text) || !ReadModule(Input::FromBytes(text))->is_text) return 0;

  FuzzOutlining(text);
  const std::string fixed = fix(text);
  if (fixed != text && fix(fixed) != fixed) {
    std::fputs("a second fix changed the module again\n", stderr);
    std::abort();
  }
  return 0;
}

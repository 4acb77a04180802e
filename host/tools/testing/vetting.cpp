#include "host/tools/testing/vetting.h"

#include <algorithm>

#include "core/formats/mlir/op_table.h"
#include "core/ir/reader_rules.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "core/support/nearest.h"
#include "host/engine/abi/host_api.h"
#include "host/engine/abi/support.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

std::vector<std::string_view> OpcodeNames() {
  std::vector<std::string_view> names;
  for (const OpcodeInfo& opcode : Opcodes()) names.push_back(opcode.name);
  return names;
}

class Vetter {
 public:
  Vetter(const Plugin& plugin, PluginLoader& loader, Slips& slips)
      : plugin_(plugin), loader_(loader), slips_(slips) {}

  void Vet() {
    VetSummary("it", plugin_.summary);
    if (plugin_.checks.empty()) Fault("it has no checks");
    for (const PluginRule& rule : plugin_.rules) VetRule(rule);
    VetOptions(plugin_.options);
    for (const std::string_view spelling : plugin_.spellings) VetSpelling(spelling);
    for (const std::string_view base : plugin_.runs_after) {
      if (!loader_.Has(base)) Doubt(Format("it runs after `{}`, which is not installed", base));
    }
  }

  void VetWords(const std::set<std::string>& case_keys) {
    for (const auto& [kind, name] : Words()) {
      if (kind == HLOCHECK_WORD_OPCODE) VetOpcode(name);
      if (kind == HLOCHECK_WORD_KEY) VetKey(name, case_keys);
      if (kind == HLOCHECK_WORD_ELEMENT) VetElement(name);
    }
  }

 private:
  std::set<std::pair<uint32_t, std::string>> Words() {
    std::set<std::pair<uint32_t, std::string>> words;
    if (plugin_.abi.words == nullptr) return words;
    const InsidePlugin inside(loader_.watcher(), plugin_.name);
    hlocheck_array listed{};
    const std::string escaped = EscapedException([&] { plugin_.abi.words(&listed); });
    for (const auto& [kind, name] : CopyArray<hlocheck_word>(listed))
      words.emplace(kind, FromAbi(name));
    for (const std::string& reason : {escaped, TakeRefusal()}) {
      if (!reason.empty()) Fault(reason);
    }
    return words;
  }

  void VetOpcode(const std::string& name) {
    if (stablehlo::FindAnyOpcode(name) != kNone) return;
    std::vector<std::string_view> known = OpcodeNames();
    for (const stablehlo::OpInfo& op : stablehlo::OpInfos()) {
      if (op.opcode != opcode::kOpaque) known.push_back(op.name);
    }
    const std::string suggestion = Suggestion(name, known);
    Fault(Format("`{}` is no known opcode, and matches nothing{}", name,
                 suggestion.empty() ? "; compare it with an op's spelling" : suggestion));
  }

  void VetElement(const std::string& name) {
    if (FindElement(name) != kNone) return;
    std::vector<std::string_view> known;
    for (const ElementInfo& element : Elements())
      known.insert(known.end(), {element.hlo_name, element.mlir_name});
    Fault(Format("`{}` is no known element type, and matches nothing{}", name,
                 Suggestion(name, known)));
  }

  void VetKey(const std::string& name, const std::set<std::string>& case_keys) {
    if (FindKey(name) != kNone || case_keys.contains(name)) return;
    std::vector<std::string_view> known(case_keys.begin(), case_keys.end());
    for (const KeyInfo& key : Keys()) known.push_back(key.name);
    std::erase_if(known, [&](std::string_view other) { return !IsSlipFor(name, other); });
    const std::string unknown = Format("`{}` is no known key, and no case has it", name);
    known.empty() ? Doubt(unknown)
                  : Fault(Format("{}; did you mean `{}`?", unknown, known.front()));
  }

  std::string Named(std::string_view text) const {
    return Format("plugin `{}`: {}", plugin_.name, text);
  }
  void Fault(std::string_view text) { slips_.faults.push_back(Named(text)); }
  void Doubt(std::string_view text) { slips_.doubts.push_back(Named(text)); }

  void VetSummary(std::string_view owner, std::string_view summary) {
    if (summary.empty()) Fault(Format("{} has no summary", owner));
    if (summary.find('\n') != std::string_view::npos) {
      Fault(Format("{} has a summary of several lines", owner));
    }
  }

  void VetRule(const PluginRule& rule) {
    VetSummary(Format("rule `{}`", rule.id), rule.summary);
    if (rule.explanation.empty()) Doubt(Format("rule `{}` has no explanation", rule.id));
    if (rule.example.empty()) Doubt(Format("rule `{}` has no example", rule.id));
    for (const std::string_view vaguer : rule.replaces) {
      if (!IsRule(vaguer))
        Fault(Format("rule `{}` replaces `{}`, which is no rule", rule.id, vaguer));
    }
  }

  bool IsRule(std::string_view id) {
    const std::string_view family = id.substr(0, id.find('.'));
    if (IsReservedName(family)) return std::ranges::count(ReaderRules(), id, &Rule::id) != 0;
    return loader_.Has(family) &&
           std::ranges::count(loader_.Load(family).rules, id, &Rule::id) != 0;
  }

  void VetOptions(std::span<const PluginOption> options) {
    for (const PluginOption& option : options) {
      VetSummary(Format("option `{}`", option.name), option.summary);
      VetOptions(option.fields);
    }
  }

  // A name with a dot is an MLIR op's. Any other is a slip, or an HLO opcode newer than hlocheck.
  void VetSpelling(std::string_view spelling) {
    if (spelling.find('.') != std::string_view::npos) return;
    const std::string unknown = Format("a check wants `{}`, which is no known opcode", spelling);
    if (const std::string_view nearest = Nearest(spelling, OpcodeNames()); !nearest.empty()) {
      Fault(Format("{}; did you mean `{}`?", unknown, nearest));
    } else {
      Doubt(unknown);
    }
  }

  const Plugin& plugin_;
  PluginLoader& loader_;
  Slips& slips_;
};

}  // namespace

void VetDeclarations(const Plugin& plugin, PluginLoader& loader, Slips& slips) {
  Vetter(plugin, loader, slips).Vet();
}

void VetWords(const Plugin& plugin, PluginLoader& loader, const std::set<std::string>& case_keys,
              Slips& slips) {
  Vetter(plugin, loader, slips).VetWords(case_keys);
}

}  // namespace hlocheck

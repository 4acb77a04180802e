#include "host/tools/testing/vetting.h"

#include <algorithm>

#include "core/ir/reader_rules.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"
#include "core/support/nearest.h"

namespace hlocheck {
namespace {

class Vetter {
 public:
  Vetter(const Plugin& plugin, PluginLoader& loader, std::vector<std::string>& faults,
         std::vector<std::string>& doubts)
      : plugin_(plugin), loader_(loader), faults_(faults), doubts_(doubts) {}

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

 private:
  std::string Named(std::string_view text) const {
    return Format("plugin `{}`: {}", plugin_.name, text);
  }
  void Fault(std::string_view text) { faults_.push_back(Named(text)); }
  void Doubt(std::string_view text) { doubts_.push_back(Named(text)); }

  void VetSummary(std::string_view subject, std::string_view summary) {
    if (summary.empty()) Fault(Format("{} has no summary", subject));
    if (summary.find('\n') != std::string_view::npos) {
      Fault(Format("{} has a summary of several lines", subject));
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
    std::vector<std::string_view> known;
    for (const OpcodeInfo& opcode : Opcodes()) known.push_back(opcode.name);
    const std::string unknown = Format("a check wants `{}`, which is no known opcode", spelling);
    if (const std::string_view nearest = Nearest(spelling, known); !nearest.empty()) {
      Fault(Format("{}; did you mean `{}`?", unknown, nearest));
    } else {
      Doubt(unknown);
    }
  }

  const Plugin& plugin_;
  PluginLoader& loader_;
  std::vector<std::string>& faults_;
  std::vector<std::string>& doubts_;
};

}  // namespace

void VetDeclarations(const Plugin& plugin, PluginLoader& loader, std::vector<std::string>& faults,
                     std::vector<std::string>& doubts) {
  Vetter(plugin, loader, faults, doubts).Vet();
}

}  // namespace hlocheck

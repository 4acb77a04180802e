// Modules and functions, which are ops in MLIR and computations in the IR.
#include <algorithm>

#include "core/formats/mlir/assembler.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

constexpr size_t kMostMembersShown = 16;

void CheckNamesHaveDialects(Builder& builder, Range entries, std::string_view whose) {
  const Module& module = builder.module();
  for (const Entry& entry : module.Entries(entries)) {
    const std::string_view name = module.KeyName(entry.key);
    if (name.find('.') != std::string_view::npos ||
        (whose == "a module" && name.starts_with("sym_"))) {
      continue;
    }
    builder.Report(
        ReaderRule::kUnknownAttribute, entry.span,
        Format("an attribute of {} needs a dialect's prefix, but `{}` has none", whose, name));
  }
}

// `list` has a dictionary for each of `count` parameters or results.
void CheckDictionaries(Builder& builder, const Entry* list, size_t count, std::string_view noun) {
  if (list == nullptr) return;
  const Module& module = builder.module();
  const std::span<const Entry> items = module.Entries(module.attributes[list->value].items);
  if (items.size() != count) {
    builder.Report(ReaderRule::kFunction, list->span,
                   Format("this has attributes for {} {}s, but the function has {}", items.size(),
                          noun, count));
  }
  const std::string whose = "a " + std::string(noun);
  for (const Entry& item : items) {
    CheckNamesHaveDialects(builder, module.attributes[item.value].items, whose);
  }
}

void CheckParameters(Builder& builder, ComputationId id, std::span<const Entry> declared,
                     Span where) {
  const Module& module = builder.module();
  const std::span<const ValueId> parameters = module.Ids(module.computations[id].parameters);
  if (parameters.size() != declared.size()) {
    builder.Report(ReaderRule::kFunction, where,
                   Format("the function declares {} parameters, but its first block has {}",
                          declared.size(), parameters.size()));
    return;
  }
  for (size_t i = 0; i < declared.size(); ++i) {
    const TypeId wanted = module.attributes[declared[i].value].type;
    const TypeId found = module.values[parameters[i]].type;
    if (wanted == found || wanted == kUnknownType || found == kUnknownType) continue;
    const Span name = module.value_names[parameters[i]];
    builder.Report(ReaderRule::kFunction, name.empty() ? where : name,
                   Format("parameter {} is declared as `{}`, but the first block has `{}`", i,
                          TypeText(module, wanted, kNone, kMostMembersShown),
                          TypeText(module, found, kNone, kMostMembersShown)));
  }
}

}  // namespace

void Assembler::CompleteModule(const OpParts& parts, ComputationId id) {
  const Computation& computation = module_.computations[id];
  for (const Entry& entry : parts.attributes) {
    if (entry.key >= key::kCount || entry.value == kNone) continue;
    CheckNamesHaveDialects(builder_, builder_.AddEntries({&entry, 1}), "a module");
  }
  CheckNamesHaveDialects(builder_, computation.attributes, "a module");
  if (computation.parameters.count != 0) {
    builder_.Report(ReaderRule::kRegion,
                    module_.value_names[module_.ids[computation.parameters.first]],
                    "a module's block has no arguments");
  }
  if (id != 0) return;
  module_.name = module_.computation_sources[id].name;
  module_.module_attributes = computation.attributes;
}

void Assembler::CompleteFunction(const OpParts& parts, ComputationId id) {
  Computation& function = module_.computations[id];
  const auto find = [&](std::string_view key) {
    return module_.FindEntry(function.attributes, attributes_.Key(key));
  };
  const Entry* visibility = find("sym_visibility");
  const std::string visible(
      visibility == nullptr ? "public" : module_.Text(module_.attributes[visibility->value].text));
  if (visible != "private") function.flags |= HLOCHECK_COMPUTATION_PUBLIC;
  if (visible != "public" && visible != "private" && visible != "nested") {
    builder_.Report(ReaderRule::kAttributeValue, visibility->span,
                    "`sym_visibility` must be \"public\", \"private\" or \"nested\"");
  }
  const Span name = module_.computation_sources[id].name;
  if (function.parent == 0 && module_.entry == kNone && module_.Text(name) == "main") {
    module_.entry = id;
    function.flags |= HLOCHECK_COMPUTATION_ENTRY;
  }
  const Entry* inputs = find("parameter_types");
  if (inputs == nullptr || (parts.flags & HLOCHECK_OP_MALFORMED) != 0) return;
  const std::span<const Entry> declared = module_.Entries(module_.attributes[inputs->value].items);
  const std::span<const Entry> results =
      module_.Entries(module_.attributes[find("result_types")->value].items);
  const auto is_unknown = [&](const Entry& item) {
    return module_.attributes[item.value].type == kUnknownType;
  };
  if (std::ranges::any_of(declared, is_unknown) || std::ranges::any_of(results, is_unknown)) {
    function.flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE;
  }
  CheckDictionaries(builder_, find("parameter_attributes"), declared.size(), "parameter");
  CheckDictionaries(builder_, find("result_attributes"), results.size(), "result");
  if (function.blocks.count != 0) {
    if ((function.flags & HLOCHECK_COMPUTATION_BAD_SIGNATURE) != 0) return;
    return CheckParameters(builder_, id, declared, inputs->span);
  }
  function.parameters = {static_cast<uint32_t>(module_.ids.size()),
                         static_cast<uint32_t>(declared.size())};
  for (const Entry& item : declared) {
    module_.ids.push_back(
        builder_.AddValue({module_.attributes[item.value].type, kNone, kNone, id}, {}));
  }
  if (visible == "public") {
    builder_
        .Report(ReaderRule::kFunction, name.end <= module_.input.bytes().size() ? name : Span{},
                Format("`@{}` has no body, so it cannot be public", module_.Text(name)))
        .help = "declare it as `func.func private`";
  }
}

void Assembler::EndDefinition(const OpenOp& open, const OpParts& parts) {
  const bool is_read = (parts.flags & HLOCHECK_OP_MALFORMED) == 0;
  if (ended_regions_.size() == open.first_region) {
    ops_.push_back(open);
    BeginRegion();
    EndRegion({}, false);
    ops_.pop_back();
  }
  const ComputationId id = ended_regions_[open.first_region];
  const OpAttributes::Translated translated = op_attributes_.Translate(
      open.info, parts.attributes, {}, is_read ? std::optional(open.spelling) : std::nullopt);
  module_.computations[id].attributes = translated.entries;
  module_.computation_sources[id].whole = parts.whole;
  const bool is_function = open.role == Role::kFunction;
  if (const Entry* name = module_.FindEntry(translated.entries, attributes_.Key("sym_name"))) {
    module_.computation_sources[id].name = module_.attributes[name->value].text;
    if (!regions_.empty()) {
      symbols_.Define(regions_.back().module, name->value, name->span, is_function ? id : kNone);
    }
  } else if (is_function) {
    symbols_.NoteUnreadName();
  }
  if (is_function) {
    CompleteFunction(parts, id);
    if (ops_.back().info != nullptr && ops_.back().role != Role::kModule) {
      builder_.Report(ReaderRule::kFunction, open.spelling,
                      "a function must stand directly in a module");
    }
  } else {
    CompleteModule(parts, id);
  }
  if ((ClaimFindings(open, kNone, id) || !translated.is_whole) && is_function) {
    module_.computations[id].flags |= HLOCHECK_COMPUTATION_BAD_SIGNATURE;
  }
}

}  // namespace hlocheck::stablehlo

// What a profile demands of composites, for a back end that matches them by name.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "attributes.h"
#include "composite.h"

namespace hlocheck::composite {
namespace {

const Rule kContract({
    .name = "contract",
    .summary = "A composite keeps the contract that the profile states for its name.",
    .explanation = "A back end that replaces a composite with a kernel of its own never looks at "
                   "the decomposition, and relies on these operands, results and attributes.",
    .example = "[plugins.composite.contracts.\"acme.gelu\"]\n"
               "operand-types = [\"f32|bf16\"]\n"
               "required-attributes = [\"approximate\"]\n"
               "versions = [1, 2]",
});

const Rule kUnlisted({
    .name = "unlisted",
    .summary = "If the profile lists the allowed composites, every composite is among them.",
    .explanation = "A back end rejects one that it does not know, or runs its slower "
                   "decomposition. A composite that has a contract counts as listed.",
    .example = "[plugins.composite]\n"
               "allowed = [\"acme.gelu\", \"acme.rms_norm\"]",
});

const Option kAllowed({
    .name = "allowed",
    .type = OptionType::kStrings,
    .summary = "If set, the only composites that may occur, beside those with a contract.",
});

const Option kContracts({
    .name = "contracts",
    .type = OptionType::kTables,
    .summary = "What a composite must look like, under its name.",
    .fields =
        {
            {"operands", OptionType::kInt, "The number of operands."},
            {"results", OptionType::kInt, "The number of results; in HLO, a tuple's members."},
            {"operand-types", OptionType::kStrings,
             "Each operand's element type: `f32`, alternatives as in `f32|bf16`, or `*` for any. "
             "A quantized type counts as its storage type."},
            {"result-types", OptionType::kStrings, "Each result's element type, likewise."},
            {"required-attributes", OptionType::kStrings, "Attributes that it must have."},
            {"versions", OptionType::kInts, "The versions that it may have."},
        },
});

// The element types that `pattern` names; none for `*`.
std::vector<ElementId> Alternatives(std::string_view pattern, Setting contract) {
  std::vector<ElementId> elements;
  for (size_t start = 0; pattern != "*" && start <= pattern.size();) {
    const std::string_view name = pattern.substr(start, pattern.find('|', start) - start);
    if (elements.emplace_back(ElementId::Named(name)).id == kNone) {
      throw std::invalid_argument(
          Format("`{}` in the contract of `{}` is no element type", name, contract.key()));
    }
    start += name.size() + 1;
  }
  return elements;
}

bool FitsElements(Type type, std::string_view pattern, Setting contract) {
  Element element = type.element();
  if (element && element.is_quantized()) element = element.component();
  return pattern == "*" || std::ranges::any_of(Alternatives(pattern, contract),
                                               [&](ElementId wanted) { return element == wanted; });
}

// A mistyped name must not wait for a module that has the composite.
void VetContracts(Module /*module*/, Context& context) {
  for (const Setting contract : context.option(kContracts)) {
    for (const std::string_view key : {"operand-types", "result-types"}) {
      for (const Setting pattern : contract.Find(key)) Alternatives(pattern.string(), contract);
    }
  }
}

// A composite's operands or its results, with what the contract says of them.
struct Side {
  Type type(size_t index) const { return tuple ? tuple.members()[index] : values[index].type(); }
  size_t size() const { return tuple ? tuple.members().size() : values.size(); }

  std::string_view noun;
  Setting count;
  Setting types;
  List<Value> values;
  // Set when the one value stands for its members.
  Type tuple;
};

template <class PlaceOf>
void CheckSide(Op op, Setting contract, const Side& side, PlaceOf place_of, Context& context) {
  const auto size = static_cast<int64_t>(side.size());
  const int64_t listed = side.types ? static_cast<int64_t>(side.types.size()) : size;
  const int64_t wanted = side.count && side.count.integer() != size ? side.count.integer() : listed;
  if (size != wanted) {
    context.Report(kContract, op.opcode_place(), "composite `{}` has {}, but its contract has {}",
                   NameOf(op), Counted(size, side.noun), wanted);
    return;
  }
  for (size_t i = 0; i < side.types.size(); ++i) {
    if (FitsElements(side.type(i), side.types[i].string(), contract)) continue;
    context.Report(kContract, place_of(i),
                   "{} {} of composite `{}` is `{}`, but its contract has `{}`", side.noun, i,
                   NameOf(op), side.type(i), side.types[i].string());
    return;
  }
}

void CheckContractVersion(Op op, Setting versions, Context& context) {
  if (!versions) return;
  for (const Setting version : versions) {
    if (version.integer() == VersionOf(op)) return;
  }
  std::vector<int64_t> allowed;
  for (const Setting version : versions) allowed.push_back(version.integer());
  context.Report(kContract, op.place("composite_version"_key),
                 "composite `{}` has version {}, but its contract allows only {}", NameOf(op),
                 VersionOf(op), Ints(allowed));
}

void CheckContract(Op op, Setting contract, Context& context) {
  const Side operands{
      "operand", contract.Find("operands"), contract.Find("operand-types"), op.operands(), {}};
  const bool returns_tuple = context.module().is_hlo() && op.type().is_tuple();
  const Side results{"result", contract.Find("results"), contract.Find("result-types"),
                     op.results(), returns_tuple ? op.type() : Type()};
  CheckSide(
      op, contract, operands, [&](size_t i) { return op.operand_place(i); }, context);
  CheckSide(
      op, contract, results, [&](size_t) { return op.type_place(); }, context);
  for (const Setting name : contract.Find("required-attributes")) {
    if (HasAttribute(op, name.string())) continue;
    context.Report(kContract, op.place("composite_attributes"_key),
                   "composite `{}` lacks the attribute `{}`, which its contract requires",
                   NameOf(op), name.string());
  }
  CheckContractVersion(op, contract.Find("versions"), context);
}

void CheckAgainstProfile(Op op, Context& context) {
  const std::string_view name = NameOf(op);
  if (name.empty()) return;
  const Setting allowed = context.option(kAllowed);
  if (const Setting contract = context.option(kContracts).Find(name)) {
    CheckContract(op, contract, context);
  } else if (allowed && !allowed.Matches(name)) {
    context
        .Report(kUnlisted, op.place("composite_name"_key),
                "the profile does not allow composite `{}`", name)
        .Help("inline its decomposition, or add it to `plugins.composite.allowed`");
  }
}

const OpCheck kProfileCheck(kContract, {"composite"}, CheckAgainstProfile);
const ModuleCheck kVetting(kContract, VetContracts);

}  // namespace
}  // namespace hlocheck::composite

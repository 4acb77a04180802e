// A composite's name, attributes and version.
#include <algorithm>

#include "composite.h"

namespace hlocheck::composite {
namespace {

const Rule kName({
    .name = "name",
    .summary = "A composite has a name, which in StableHLO starts with a namespace.",
    .explanation = "Back ends find a composite by its name, such as `acme.gelu`. This is "
                   "constraint C1 of StableHLO's `composite`.",
    .example = "y = f32[4] call(x), to_apply=gelu, is_composite=true, "
               "frontend_attributes={composite.name=\"\"}",
});

const Rule kUnqualifiedName({
    .name = "unqualified-name",
    .severity = Severity::kWarning,
    .summary = "An HLO composite's name starts with a namespace, as StableHLO demands.",
    .explanation = "XLA accepts any name, but the module cannot be converted to StableHLO.",
    .example = "y = f32[4] call(x), to_apply=gelu, is_composite=true, "
               "frontend_attributes={composite.name=\"gelu\"}",
});

const Rule kAttributes({
    .name = "attributes",
    .summary = "A composite's attributes, if it has any, are a dictionary.",
    .explanation = "Write `{}` for none, or leave them out.",
    .example = "y = f32[4] call(x), to_apply=gelu, is_composite=true, "
               "frontend_attributes={composite.name=\"acme.gelu\",composite.attributes=\"\"}",
});

const Rule kVersion({
    .name = "version",
    .summary = "A composite's version is an integer, and in HLO not a negative one.",
    .explanation = "Versions count the changes to a composite's meaning, from 0, the default.",
    .example = "y = f32[4] call(x), to_apply=gelu, is_composite=true, "
               "frontend_attributes={composite.name=\"acme.gelu\",composite.version=\"1.5\"}",
});

const Rule kNegativeVersion({
    .name = "negative-version",
    .severity = Severity::kWarning,
    .summary = "A StableHLO composite's version is not negative.",
    .explanation = "StableHLO accepts it, but XLA rejects the module once it is converted to HLO.",
    .example = "%y = stablehlo.composite \"acme.gelu\" %x {decomposition = @gelu, "
               "version = -1 : i32}\n"
               "    : (tensor<4xf32>) -> tensor<4xf32>",
});

bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool IsWordCharacter(char c) { return IsLetter(c) || (c >= '0' && c <= '9') || c == '_'; }

// What keeps a name from having the form `namespace.op`, or empty.
std::string_view NameFlaw(std::string_view name) {
  const size_t dot = name.find('.');
  if (dot == std::string_view::npos) return "has no namespace";
  if (!IsLetter(name.front())) return "does not start with a letter";
  if (name.ends_with('.') || name.find("..") != std::string_view::npos) return "has an empty part";
  const auto fits_op = [](char c) { return IsWordCharacter(c) || c == '$' || c == '.'; };
  const bool fits = std::ranges::all_of(name.substr(0, dot), IsWordCharacter) &&
                    std::ranges::all_of(name.substr(dot), fits_op);
  return fits ? "" : "has a character that is no letter, digit or `_`";
}

void CheckName(Op op, Context& context) {
  const bool is_hlo = context.module().is_hlo();
  const std::string_view name = NameOf(op);
  const Place place = op.place("composite_name"_key);
  const std::string_view constraint = Cite(op, "; see composite (C1)");
  if (name.empty()) {
    context.Report(kName, place, "composite has no name{}", constraint)
        .Help(is_hlo ? "put `composite.name=\"namespace.op\"` in its `frontend_attributes`"
                     : "give it one of the form \"namespace.op\"");
  } else if (const std::string_view flaw = NameFlaw(name); !flaw.empty()) {
    context
        .Report(is_hlo ? kUnqualifiedName : kName, place, "the composite name `{}` {}{}", name,
                flaw, constraint)
        .Help("use the form `namespace.op`");
  }
}

void CheckAttributes(Op op, Context& context) {
  const Attribute attributes = op.attribute("composite_attributes"_key);
  // In StableHLO the reader demands a dictionary, and XLA does not look inside the text.
  if (!attributes || !context.module().is_hlo() || !attributes.string().empty()) return;
  context
      .Report(kAttributes, op.place("composite_attributes"_key),
              "the composite's attributes are an empty string")
      .Help("write `{}` for no attributes, or leave them out", "{}");
}

void CheckVersion(Op op, Context& context) {
  const Attribute version = op.attribute("composite_version"_key);
  const Place place = op.place("composite_version"_key);
  if (version && version.kind() != HLOCHECK_ATTRIBUTE_INT) {
    context.Report(kVersion, place, "the composite's version `{}` is not an integer",
                   version.string());
  } else if (version.integer() < 0) {
    context.Report(context.module().is_hlo() ? kVersion : kNegativeVersion, place,
                   "the composite's version is {}, but versions start at 0", version.integer());
  }
}

const OpCheck kNameCheck(kName, {"composite"}, CheckName);
const OpCheck kAttributesCheck(kAttributes, {"composite"}, CheckAttributes);
const OpCheck kVersionCheck(kVersion, {"composite"}, CheckVersion);

}  // namespace
}  // namespace hlocheck::composite

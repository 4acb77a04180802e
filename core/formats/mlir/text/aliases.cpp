#include <algorithm>
#include <utility>

#include "core/formats/mlir/text/term_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

Span WithSigil(Span name) { return {name.begin - 1, name.end}; }

}  // namespace

TermReader::TermReader(Parser& in)
    : in_(in),
      attribute_aliases_(in.module().input.bytes()),
      type_aliases_(in.module().input.bytes()),
      known_types_(in.module().input.bytes()),
      known_shardings_(in.module().input.bytes()) {}

bool TermReader::Define(Alias& alias, Span name) {
  if (alias.definition.empty()) {
    alias.definition = name;
    return true;
  }
  in_.Report(ReaderRule::kRedefinition, WithSigil(name),
             Format("{} is defined twice", in_.Quote(WithSigil(name))))
      .notes.push_back({WithSigil(alias.definition), "first defined here"});
  return false;
}

void TermReader::ReadAliasDefinition() {
  const bool is_type = in_.Peek() == '!';
  const Span name = in_.EatName(in_.Peek());
  if (name.empty()) in_.Unexpected("an op");
  if (in_.Text(name).find('.') != std::string_view::npos) {
    in_.Report(ReaderRule::kUnexpected, WithSigil(name),
               "an alias has no `.` in its name, which would make it a dialect's");
  }
  Aliases& aliases = is_type ? type_aliases_ : attribute_aliases_;
  // Should it be abandoned, its uses are not reported as well.
  const auto define = [&](Id meaning) {
    const bool is_new = Define(aliases[name], name);
    if (is_new) aliases[name].meaning = meaning;
    return is_new;
  };
  LocationId location = kNone;
  Id meaning = kNone;
  try {
    in_.Expect('=');
    const uint32_t begin = in_.offset();
    if (!is_type) location = EatLocation();
    meaning = is_type ? ReadType() : location == kNone ? ReadAttribute() : OpaqueFrom(begin);
  } catch (const Abandoned&) {
    define(kNone);
    throw;
  }
  if (!define(meaning) || location == kNone) return;
  Alias& alias = aliases[name];
  if (alias.location == kNone) {
    alias.location = location;
  } else {
    in_.assembler().details().locations[alias.location].first = location;
  }
}

Id TermReader::MeaningOf(Aliases& aliases, Span name) {
  Alias& alias = aliases[name];
  if (!alias.definition.empty()) return alias.meaning;
  if (alias.is_reported) return kNone;
  alias.is_reported = true;
  Finding& finding = in_.Report(ReaderRule::kUndefinedAlias, WithSigil(name),
                                Format("{} is not defined above", in_.Quote(WithSigil(name))));
  constexpr size_t kMostCandidates = 256;
  std::vector<std::string_view> names;
  for (const Span other : aliases.unnumbered_names()) {
    if (names.size() == kMostCandidates) break;
    if (in_.Text(other) != in_.Text(name)) names.push_back(in_.Text(other));
  }
  in_.builder().Suggest(finding, in_.Text(name), names, in_.Text({name.begin - 1, name.begin}));
  return kNone;
}

LocationId TermReader::LocationNamed(Span name) {
  Alias& alias = attribute_aliases_[name];
  if (alias.location == kNone) {
    alias.location = in_.assembler().details().AddLocation({SourceLocation::kFused});
    awaited_locations_.push_back(name);
  }
  return alias.location;
}

void TermReader::Finish() {
  // A mistake of grammar may have hidden definitions.
  bool has_reported = std::ranges::count(in_.module().findings, RuleOf(ReaderRule::kUnexpected),
                                         &Finding::rule) != 0;
  for (const Span name : awaited_locations_) {
    const Alias& alias = attribute_aliases_[name];
    const bool is_defined = !alias.definition.empty();
    if (is_defined && (alias.meaning == kNone ||
                       in_.assembler().details().locations[alias.location].first != kNone)) {
      continue;
    }
    // The definitions stand together at the end, where one cut loses them all.
    if (!is_defined && std::exchange(has_reported, true)) continue;
    in_.Report(
        ReaderRule::kUndefinedAlias, WithSigil(name),
        Format("{} is {}", in_.Quote(WithSigil(name)), is_defined ? "no location" : "not defined"));
  }
}

}  // namespace hlocheck::stablehlo

// Which types a value may have: its element type, its rank, and whether its shape is static.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "name_filter.h"
#include "tally.h"

namespace hlocheck::policy {
namespace {

const Rule kElementType({
    .name = "element-type",
    .summary = "Every value has an element type that the profile allows.",
    .explanation = "One stray `f64` makes all that it touches slow, or cannot run at all. Values "
                   "inside computations count, not only signatures. Each type is reported once, "
                   "with its count and its first place.",
    .example = "[plugins.policy]\nforbidden-types = [\"f64\", \"c128\"]",
});

const Rule kDynamicShape({
    .name = "dynamic-shape",
    .summary = "Every shape is static, if the profile demands that.",
    .explanation = "A back end that plans its memory ahead needs every size. Bounded dimensions "
                   "and unranked tensors count as dynamic.",
    .example = "[plugins.policy]\nallow-dynamic-shapes = false",
});

const Rule kRank({
    .name = "rank",
    .summary = "No array has more dimensions than the profile allows.",
    .explanation = "Many kernels handle only a few dimensions. Merge neighbouring ones.",
    .example = "[plugins.policy]\nmax-rank = 5",
});

const Option kAllowedTypes({
    .name = "allowed-types",
    .type = OptionType::kStrings,
    .summary = "If set, the only element types that may occur, by their name in either format. "
               "`*` stands for any text. A quantized type counts as its storage type.",
});

const Option kForbiddenTypes({
    .name = "forbidden-types",
    .type = OptionType::kStrings,
    .summary = "Element types that may not occur, named likewise.",
});

const Option kAllowDynamicShapes({
    .name = "allow-dynamic-shapes",
    .type = OptionType::kBool,
    .summary = "Whether a dimension may be dynamic, with or without a bound.",
    .default_integer = 1,
});

const Option kMaxRank({
    .name = "max-rank",
    .type = OptionType::kInt,
    .summary = "The most dimensions that an array may have.",
});

// What the policy asks about a type and all that it holds.
struct TypeFacts {
  std::vector<Id> rejected_elements;
  size_t rank = 0;
  bool is_dynamic = false;
};

class TypeSurvey {
 public:
  TypeSurvey(Module module, NameFilter filter) : filter_(filter), facts_(module.types().size()) {}

  const TypeFacts& Of(Type type) {
    std::optional<TypeFacts>& facts = facts_[type.id()];
    if (!facts) facts = Examine(type);
    return *facts;
  }

 private:
  TypeFacts Examine(Type type) {
    TypeFacts facts{.rank = type.rank(),
                    .is_dynamic = type.dynamic_dims() != 0 || type.is_unranked()};
    std::vector<Id>& rejected = facts.rejected_elements;
    if (Element element = type.element()) {
      if (element.is_quantized()) element = element.component();
      if (element && Rejects(element)) rejected.push_back(element.id());
    }
    for (const Type member : type.members()) {
      const TypeFacts& part = Of(member);
      facts.rank = std::max(facts.rank, part.rank);
      facts.is_dynamic = facts.is_dynamic || part.is_dynamic;
      rejected.insert(rejected.end(), part.rejected_elements.begin(), part.rejected_elements.end());
    }
    std::sort(rejected.begin(), rejected.end());
    rejected.erase(std::unique(rejected.begin(), rejected.end()), rejected.end());
    return facts;
  }

  bool Rejects(Element element) const {
    return filter_.Rejects(
        [&](std::string_view pattern) { return NamesElement(pattern, element); });
  }

  NameFilter filter_;
  std::vector<std::optional<TypeFacts>> facts_;  // By type.
};

void CheckTypes(Module module, Context& context) {
  const NameFilter filter{context.option(kAllowedTypes), context.option(kForbiddenTypes)};
  const bool bans_dynamic = !context.option(kAllowDynamicShapes).flag();
  const Setting max_rank = context.option(kMaxRank);
  if (!filter.is_set() && !bans_dynamic && !max_rank) return;
  filter.RequireKnown([](std::string_view name) { return ElementId::Named(name).id != kNone; },
                      "element type");

  TypeSurvey survey(module, filter);
  Tally<Id> elements;
  Tally<size_t> ranks;
  Tally<bool> dynamic;
  for (const Value value : module.values()) {
    const TypeFacts& facts = survey.Of(value.type());
    const Place place = value.op() ? value.op().type_place() : value.place();
    for (const Id element : facts.rejected_elements) elements.Add(element, place);
    if (max_rank && static_cast<int64_t>(facts.rank) > max_rank.integer()) {
      ranks.Add(facts.rank, place);
    }
    if (bans_dynamic && facts.is_dynamic) dynamic.Add(true, place);
  }
  elements.Report(kElementType, context, [&](Id element) {
    return Format("type `{}` is not allowed", module.element({element}));
  });
  ranks.Report(
      kRank, context,
      [&](size_t rank) {
        return Format("rank {} is over the limit of {}", rank, max_rank.integer());
      },
      [](size_t rank) { return rank; });
  dynamic.Report(kDynamicShape, context, [](bool) { return "dynamic shapes are not allowed"; });
}

const ModuleCheck kTypesCheck(kElementType, CheckTypes);

}  // namespace
}  // namespace hlocheck::policy

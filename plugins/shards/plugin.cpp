// What each device holds of a program's parameters and results. docs/sharding.md has the tables.
#include <hlocheck/sdk.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace hlocheck::shards {
namespace {

using namespace sdk;

const Rule kUnsized({
    .name = "unsized",
    .severity = Severity::kNote,
    .summary = "The totals of `hlocheck shards` leave no parameter or result out.",
    .explanation = "An array has no size if a dimension is unbounded, its rank or its element type "
                   "is not known, or its sharding does not suit it.",
    .example = "func.func @main(%batch: tensor<?x4xf32>)",
});

const Option kTop({
    .name = "top",
    .type = OptionType::kInt,
    .summary = "List only so many of the largest parameters and results, or with 0 all, in order.",
    .default_integer = 0,
});

// By HLOCHECK_SHARDING_*, and by HLOCHECK_EXTENT_*.
constexpr std::array<std::string_view, 8> kKindNames{
    "none", "unreadable", "replicated", "tiled", "maximal", "manual", "unreduced", "tuple"};
constexpr std::array<std::string_view, 5> kExtentNames{"", "dynamic", "unranked", "no-array",
                                                       "bad-sharding"};

template <class Cell>
std::optional<Cell> If(bool is_known, Cell cell) {
  return is_known ? std::optional(cell) : std::nullopt;
}

std::optional<std::string_view> UnlessEmpty(std::string_view text) {
  return If(!text.empty(), text);
}

// A parameter or a result, or one array of it if it is a tuple.
struct Leaf {
  // A partitioned module's types are local, and only a sharding says how they add up.
  bool has_global_dims() const {
    return shard.has_dims() && !(is_partitioned && shard.sharding().is_none());
  }
  bool has_global_size() const { return has_global_dims() && shard.has_size(); }
  std::string_view global_text() const {
    if (!shard.has_dims()) return shard.type().text();
    if (!has_global_dims()) return {};
    return ArrayText(shard.type().element(), shard.global_dims(), shard.type().dynamic_dims());
  }
  std::string Title(std::string_view noun) const {
    const std::string whole = Format("{} {}", noun, number);
    return shard.index().empty() ? whole : Format("{} {}", whole, shard.index());
  }

  size_t number;
  std::string name;
  Place place;
  Shard shard;
  bool is_partitioned;
};

// As it is defined: `%pair`, and not `%pair#1`.
std::string WrittenName(Value value) {
  const std::string name = value.name().empty() ? "" : NameOf(value);
  return value.op() && value.op().results().size() > 1 ? name.substr(0, name.rfind('#')) : name;
}

// HLO keeps no framework names for results, so there they go by the ops that give them.
std::string ResultName(Computation program, size_t number, Ints index) {
  const std::string_view label =
      program.attribute("result_attributes"_key)[number]["jax.result_info"_key].string();
  if (!label.empty() || number >= program.results().size()) return std::string(label);
  Value value = program.results()[number];
  for (const int64_t member : index) {
    const Op op = value.op();
    if (!op || !op.is("tuple"_op) || static_cast<size_t>(member) >= op.operands().size()) break;
    value = op.operand(static_cast<size_t>(member));
  }
  return WrittenName(value);
}

std::vector<Leaf> ParametersOf(Computation program) {
  std::vector<Leaf> leaves;
  for (size_t i = 0; i < program.parameters().size(); ++i) {
    const Value value = program.parameters()[i];
    const std::string_view label = value.label();
    const std::string name = label.empty() ? WrittenName(value) : std::string(label);
    for (const Shard shard : ShardsOf(value)) {
      leaves.push_back({i, name, value.place(), shard, IsPartitioned(program.module())});
    }
  }
  return leaves;
}

std::vector<Leaf> ResultsOf(Computation program) {
  const SignatureTypes results = SignatureTypes::Results(program);
  std::vector<Leaf> leaves;
  for (size_t i = 0; i < results.size(); ++i) {
    for (const Shard shard : ShardsOfResult(program, i)) {
      leaves.push_back({i, ResultName(program, i, shard.index()), results.place(i), shard,
                        IsPartitioned(program.module())});
    }
  }
  return leaves;
}

class Lister {
 public:
  explicit Lister(Context& context) : context_(context), top_(context.option(kTop).integer()) {
    if (top_ < 0) throw std::invalid_argument("`plugins.shards.top` is negative");
  }

  void AddSection(std::string_view noun, std::vector<Leaf> leaves) {
    AddTotals(noun, leaves);
    if (top_ != 0) {
      std::stable_sort(leaves.begin(), leaves.end(), [](const Leaf& a, const Leaf& b) {
        return a.shard.local_bytes() > b.shard.local_bytes();
      });
      leaves.erase(leaves.begin() + std::min(std::ssize(leaves), top_), leaves.end());
    }
    Table records(Format("{}s", noun), "",
                  {"number", "index", "name", "element_type", "global_shape", "sharding",
                   "sharding_kind", "local_shape", "global_bytes", "local_bytes", "unsized"});
    for (const Leaf& leaf : leaves) {
      AddRecord(leaf, records);
      AddLine(noun, leaf);
    }
    records.AddTo(context_.module());
  }

  void Finish(Computation program) const {
    const Module module = program.module();
    std::string_view remark;
    if (IsPartitioned(module)) {
      remark = "the module is already partitioned: its own types are the local ones";
    } else if (has_tiled_ && has_unsharded_) {
      remark = "what has no sharding is counted whole, though the compiler may split it";
    }
    listing_.AddTo(module);
    totals_.AddTo(module);
    Table("summary", "", {"computation", "partitioned", "remark"}, HLOCHECK_TABLE_RECORD)
        .Row(program.name(), IsPartitioned(module), UnlessEmpty(remark))
        .AddTo(module);
  }

 private:
  void AddTotals(std::string_view noun, const std::vector<Leaf>& leaves) {
    int64_t local = 0;
    int64_t global = 0;
    bool has_global = true;
    size_t unsized = 0;
    for (const Leaf& leaf : leaves) {
      const Shard shard = leaf.shard;
      has_tiled_ |= shard.sharding().is_tiled();
      has_unsharded_ |= shard.sharding().is_none();
      if (shard.has_size()) {
        local = SaturatingSum(local, shard.local_bytes());
        global = SaturatingSum(global, shard.global_bytes());
        has_global &= leaf.has_global_size();
      } else if (!shard.type().is_token()) {
        ++unsized;
        context_.Report(kUnsized, leaf.place, "{} has no size ({}), and is left out of the total",
                        leaf.Title(noun), kExtentNames.at(shard.extent()));
      }
    }
    totals_.Row(Format("{}s", noun), If(has_global, Bytes{global}), Bytes{local}, unsized);
  }

  static void AddRecord(const Leaf& leaf, Table& records) {
    const Shard shard = leaf.shard;
    const Element element = shard.type().element();
    records.Row(leaf.number, shard.index(), UnlessEmpty(leaf.name),
                UnlessEmpty(element ? element.text() : ""),
                If(leaf.has_global_dims(), shard.global_dims()),
                UnlessEmpty(shard.sharding().text()), kKindNames.at(shard.sharding().kind()),
                If(shard.has_dims(), shard.local_dims()),
                If(leaf.has_global_size(), Bytes{shard.global_bytes()}),
                If(shard.has_size(), Bytes{shard.local_bytes()}),
                UnlessEmpty(kExtentNames.at(shard.extent())));
  }

  void AddLine(std::string_view noun, const Leaf& leaf) {
    const Shard shard = leaf.shard;
    const Sharding sharding = shard.sharding();
    const auto add = [&](const auto& per_device) {
      listing_.Row(leaf.Title(noun), UnlessEmpty(leaf.name), UnlessEmpty(leaf.global_text()),
                   sharding.text().empty() ? kKindNames.at(sharding.kind()) : sharding.text(),
                   If(shard.has_dims(), shard.local_text()), per_device);
    };
    shard.has_size() ? add(Bytes{shard.local_bytes()})
                     : add(Format("({})", kExtentNames.at(shard.extent())));
  }

  Context& context_;
  int64_t top_;
  Table listing_{"listing",
                 "What each device holds",
                 {"array", "name", "global", "sharding", "local", "per_device"}};
  Table totals_{"totals", "In all", {"of", "global_bytes", "local_bytes", "unsized"}};
  bool has_tiled_ = false;
  bool has_unsharded_ = false;
};

void ListShards(Module module, Context& context) {
  Lister lister(context);
  const Computation program = ProgramOf(module);
  if (!program || program.has_bad_signature()) return;
  lister.AddSection("parameter", ParametersOf(program));
  lister.AddSection("result", ResultsOf(program));
  lister.Finish(program);
}

const ModuleCheck kShardsCheck(kUnsized, ListShards);

}  // namespace
}  // namespace hlocheck::shards

HLOCHECK_PLUGIN(.name = "shards",
                .summary = "What each device holds of each parameter and result, as tables.",
                .builds_on = {}, .needs_abi = HLOCHECK_ABI(1, 1))

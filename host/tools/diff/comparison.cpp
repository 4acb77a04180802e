#include "host/tools/diff/comparison.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "core/ir/locate.h"
#include "core/ir/origin.h"
#include "core/ir/vocabulary.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/report/tables.h"
#include "host/support/words.h"
#include "host/tools/diff/matching.h"

namespace hlocheck::diff {
namespace {

std::vector<std::string> PropertyChanges(std::span<const Property> before,
                                         std::span<const Property> after) {
  std::map<std::string_view, std::pair<std::string_view, std::string_view>> by_name;
  for (const auto& [name, value] : before) by_name[name] = {value, "none"};
  for (const auto& [name, value] : after)
    by_name.try_emplace(name, "none", "").first->second.second = value;
  std::vector<std::string> changes;
  for (const auto& [name, values] : by_name) {
    const bool is_known =
        values.first != AttributeTexts::kElided && values.second != AttributeTexts::kElided;
    if (is_known && values.first != values.second)
      changes.push_back(Format("{}: {} -> {}", name, values.first, values.second));
  }
  return changes;
}

std::unordered_set<Hash> ReadConstants(const ModuleGraph& graph,
                                       std::span<const VertexId> members) {
  std::unordered_set<Hash> constants;
  for (const VertexId id : members) {
    if (graph[id].is_read_constant) constants.insert(graph[id].whole);
  }
  return constants;
}

// One of the two modules.
class Side {
 public:
  Side(const Module& module, const Module& other) : graph(module, other), origins_(module) {}

  Item Describe(Item::Kind kind, VertexId id, std::string detail) {
    const Module& module = graph.module;
    const OpId op = graph.OpOf(id);
    const ValueId parameter = graph.ParameterOf(id);
    const ComputationId home = graph.HomeOf(id);
    Item item{.kind = kind,
              .is_of_signature =
                  home == module.entry &&
                  (parameter != kNone || (op != kNone && module.ops[op].opcode == opcode::kReturn)),
              .opcode = op == kNone ? (parameter != kNone ? "parameter" : "computation")
                                    : std::string(module.ops[op].opcode == opcode::kOpaque
                                                      ? module.OpSpelling(op)
                                                      : Opcodes()[module.ops[op].opcode].name),
              .name = parameter != kNone ? module.details->Label(module, parameter) : "",
              .computation = std::string(module.EnclosingName(home)),
              .detail = std::move(detail)};
    if (item.name.empty())
      item.name = parameter != kNone ? module.Text(module.value_names[parameter])
                  : op != kNone      ? module.OpName(op)
                                     : item.computation;
    if (module.is_text) {
      if (!lines_) lines_.emplace(module.input.bytes());
      const Place place = op != kNone          ? Place{HLOCHECK_PLACE_OP, op}
                          : parameter != kNone ? Place{HLOCHECK_PLACE_VALUE, parameter}
                                               : Place{HLOCHECK_PLACE_COMPUTATION, home};
      item.line = lines_->Find(Locate(module, place).span.begin).line;
    }
    const std::vector<Frame> frames = op != kNone ? origins_.Find(op) : std::vector<Frame>();
    if (const Frame* frame = UsersFrame(frames))
      item.origin = Format("{}:{}", frame->file, frame->line);
    return item;
  }

  // Of a vertex that the other side lacks.
  Item DescribeAlone(Item::Kind kind, VertexId id) {
    std::vector<std::string_view> parts;
    for (const auto& [name, value] : graph.PropertiesOf(id)) {
      if (name == "type" || name == "literal" || name == "custom_call_target")
        parts.insert(parts.begin(), value);
    }
    return Describe(kind, id, Join(parts, " "));
  }

  ModuleGraph graph;

 private:
  OriginFinder origins_;
  std::optional<LineIndex> lines_;
};

class Comparer {
 public:
  Comparer(const Module& before, const Module& after)
      : before_(before, after), after_(after, before) {}

  Comparison Run() {
    Comparison comparison{.elided_constants = std::max(a_.elided_count(), b_.elided_count())};
    if (a_.whole() == b_.whole()) return comparison;
    AddModuleChange(Join(PropertyChanges(a_.ModuleProperties(), b_.ModuleProperties()), "; "));
    if (a_.module.entry != kNone && b_.module.entry != kNone)
      Enqueue(a_.module.entry, b_.module.entry);
    PairUncalled();
    for (; !pairs_.empty(); pairs_.pop_front())
      CompareFunctions(pairs_.front().first, pairs_.front().second);
    if (items_.empty() && comparison.elided_constants == 0)
      AddModuleChange("its ops are alike, but their effects are ordered or read otherwise");
    comparison.items = std::move(items_);
    return comparison;
  }

 private:
  void AddModuleChange(std::string detail) {
    if (detail.empty()) return;
    items_.push_back({.kind = Item::Kind::kChanged,
                      .is_of_signature = true,
                      .opcode = "module",
                      .name = std::string(b_.module.Text(b_.module.name)),
                      .detail = std::move(detail)});
  }

  void Enqueue(ComputationId a, ComputationId b) {
    if (a_[a_.OfComputation(a)].whole != b_[b_.OfComputation(b)].whole &&
        seen_.emplace(a, b).second)
      pairs_.emplace_back(a, b);
  }

  // Those that are not simply equal go by their names.
  void PairUncalled() {
    std::multimap<Hash, ComputationId> later;
    for (const ComputationId b : b_.uncalled()) later.emplace(b_[b_.OfComputation(b)].whole, b);
    std::multimap<std::string_view, ComputationId> left;
    for (const ComputationId a : a_.uncalled()) {
      if (!later.extract(a_[a_.OfComputation(a)].whole)) left.emplace(NameOf(a_, a), a);
    }
    for (const auto& [whole, b] : later) {
      if (const auto namesake = left.extract(NameOf(b_, b))) {
        Enqueue(namesake.mapped(), b);
      } else {
        items_.push_back(after_.DescribeAlone(Item::Kind::kAdded, b_.OfComputation(b)));
      }
    }
    for (const auto& [name, a] : left)
      items_.push_back(before_.DescribeAlone(Item::Kind::kRemoved, a_.OfComputation(a)));
  }

  static std::string_view NameOf(const ModuleGraph& graph, ComputationId id) {
    return (graph.module.computations[id].flags & HLOCHECK_COMPUTATION_TOP_LEVEL) != 0
               ? ""
               : graph.module.EnclosingName(id);
  }

  // One more copy of a constant, or one fewer, is no change.
  bool IsRemoved(VertexId a) const {
    return matching_.Later(a) == kNone &&
           !(a_[a].is_read_constant && later_constants_.contains(a_[a].whole));
  }
  bool IsAdded(VertexId b) const {
    return matching_.Earlier(b) == kNone &&
           !(b_[b].is_read_constant && earlier_constants_.contains(b_[b].whole));
  }

  // An input that was itself added or removed has its own item.
  bool ReadsOthers(VertexId a, VertexId b) {
    std::vector<ModuleGraph::Edge> ours;
    std::vector<ModuleGraph::Edge> theirs;
    std::vector<ComputationId> callees;
    for (const ModuleGraph::Edge& edge : a_.Inputs(a))
      a_.IsFunction(edge.to) ? callees.push_back(a_.ComputationOf(edge.to)) : ours.push_back(edge);
    size_t callee_count = 0;
    for (const ModuleGraph::Edge& edge : b_.Inputs(b)) {
      if (!b_.IsFunction(edge.to)) {
        theirs.push_back(edge);
      } else if (callee_count++ < callees.size()) {
        Enqueue(callees[callee_count - 1], b_.ComputationOf(edge.to));
      }
    }
    if (callee_count != callees.size()) return true;
    const auto is_gone = [&](ModuleGraph::Edge edge) { return IsRemoved(edge.to); };
    const auto is_new = [&](ModuleGraph::Edge edge) { return IsAdded(edge.to); };
    if (ours.size() != theirs.size()) {
      std::erase_if(ours, is_gone);
      std::erase_if(theirs, is_new);
    }
    return !std::ranges::equal(ours, theirs, [&](ModuleGraph::Edge x, ModuleGraph::Edge y) {
      return is_gone(x) || is_new(y) ||
             (x.result == y.result && (x.result == kNone || matching_.Later(x.to) == y.to ||
                                       a_[x.to].whole == b_[y.to].whole));
    });
  }

  void CompareFunctions(ComputationId before, ComputationId after) {
    matching_.Match(before, after);
    earlier_constants_ = ReadConstants(a_, matching_.members_before());
    later_constants_ = ReadConstants(b_, matching_.members_after());
    // What is inside a region that has no counterpart goes with that region's op.
    for (const VertexId a : matching_.members_before()) {
      if (!IsRemoved(a) || matching_.Later(a_.OfComputation(a_.HomeOf(a))) == kNone) continue;
      items_.push_back(before_.DescribeAlone(Item::Kind::kRemoved, a));
    }
    for (const VertexId b : matching_.members_after()) {
      const VertexId a = matching_.Earlier(b);
      if (a == kNone) {
        if (IsAdded(b) && matching_.Earlier(b_.OfComputation(b_.HomeOf(b))) != kNone)
          items_.push_back(after_.DescribeAlone(Item::Kind::kAdded, b));
        continue;
      }
      std::vector<std::string> changes;
      if (a_[a].label != b_[b].label)
        changes = PropertyChanges(a_.PropertiesOf(a), b_.PropertiesOf(b));
      if (ReadsOthers(a, b))
        changes.emplace_back(b_.ComputationOf(b) != kNone ? "it returns another value"
                                                          : "it reads other operands");
      if (!changes.empty())
        items_.push_back(after_.Describe(Item::Kind::kChanged, b, Join(changes, "; ")));
    }
  }

  Side before_;
  Side after_;
  ModuleGraph& a_ = before_.graph;
  ModuleGraph& b_ = after_.graph;
  Matching matching_{a_, b_};
  // Of the two functions that were matched last.
  std::unordered_set<Hash> earlier_constants_;
  std::unordered_set<Hash> later_constants_;
  std::deque<std::pair<ComputationId, ComputationId>> pairs_;
  std::set<std::pair<ComputationId, ComputationId>> seen_;
  std::vector<Item> items_;
};

const Module& OnlyModuleOf(const Modules& modules) {
  const Module& module = *modules.front();
  if (modules.size() > 1)
    throw Error(Format("`{}` holds {} modules, and only one can be compared", module.file_name,
                       modules.size()));
  for (const Finding& finding : module.findings) {
    // What a newer name stands for is not kept, so two of them would look alike.
    if (finding.rule->severity != Severity::kError && finding.unknown_name.empty()) continue;
    throw Error(Format("`{}` cannot be read whole: {} [{}]", module.file_name, finding.message,
                       finding.rule->id));
  }
  return module;
}

// The figures of the tables that have a key for each.
std::map<std::string, Cell> CostFigures(const Module& module, const Plan& plan) {
  const CheckResult result = RunPlugins(module, plan);
  if (!result.failure.empty()) throw Error(result.failure);
  std::map<std::string, Cell> figures;
  for (const Table& table : result.tables) {
    if (table.plugin != "cost") continue;
    for (size_t i = 0; table.form == HLOCHECK_TABLE_RECORD && i < table.columns.size(); ++i)
      figures[table.columns[i]] = table.cells[i];
    for (size_t i = 0; table.form == HLOCHECK_TABLE_MAP && i < table.row_count(); ++i) {
      figures[Format("{}.{}", table.name, CellText(table.Row(i)[0]))] = table.Row(i)[1];
    }
  }
  return figures;
}

}  // namespace

Comparison Compare(const Modules& before, const Modules& after, const Plan& plan) {
  const Module& a = OnlyModuleOf(before);
  const Module& b = OnlyModuleOf(after);
  if (a.dialect != b.dialect)
    throw Error("one module is HLO and the other StableHLO, so they cannot be compared");
  Comparison comparison = Comparer(a, b).Run();
  if (comparison.is_same()) return comparison;
  std::map<std::string, CostChange> figures;
  for (const auto& [name, cell] : CostFigures(a, plan)) figures[name].before = cell;
  for (const auto& [name, cell] : CostFigures(b, plan)) figures[name].after = cell;
  for (const auto& [name, change] : figures) {
    const bool is_figure =
        change.before.kind != HLOCHECK_CELL_STRING && change.after.kind != HLOCHECK_CELL_STRING;
    if (is_figure && change.before != change.after)
      comparison.cost.push_back({name, change.before, change.after});
  }
  return comparison;
}

}  // namespace hlocheck::diff

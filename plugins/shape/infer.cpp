#include "infer.h"

#include <algorithm>

#include "ports.h"

namespace shape {
namespace {

bool Try(const Subject& op, OpRule rule, Attempt& attempt) {
  if (op.is_hlo()) return rule(op);
  const bool holds = RunBetweenPorts(op, rule);
  if (attempt.faults.empty()) return holds;
  // An error says more than a warning about the same op, and one warning is enough.
  const auto is_advice = [](const Fault& fault) { return fault.rule == &kSpecification; };
  const auto first = std::ranges::find_if(attempt.faults, is_advice);
  const auto from = holds && first != attempt.faults.end() ? first + 1 : first;
  attempt.faults.erase(std::remove_if(from, attempt.faults.end(), is_advice), attempt.faults.end());
  return holds;
}

void Conclude(Op op, Context& context, const Attempt& attempt) {
  if (attempt.revision) {
    Workspace& workspace = context.state<Workspace>();
    workspace.ledger.Record(op.result(attempt.revised_result), *attempt.revision);
    if (attempt.revision->is_binding) workspace.precedents.Abandon(context);
  }
  for (const Fault& fault : attempt.faults) {
    Finding finding = context.Report(*fault.rule, fault.place, "{}", fault.message);
    for (const auto& [place, text] : fault.notes) finding.Note(place, "{}", text);
    finding.Help("{}", fault.help);
  }
}

// An attempt that failed only at its result got past all that the other one can have tripped on.
bool ReachedResult(const Attempt& attempt) {
  return !attempt.faults.empty() && attempt.faults.back().rule == &kResult;
}

// The type that the entry layout, or else its computation's signature, gives an HLO parameter.
Type StatedType(Op parameter) {
  const Computation home = parameter.computation();
  if (home.has_bad_signature()) return {};
  const Attribute layout = parameter.module().attribute("entry_computation_layout"_key);
  const Key key = "parameter_types"_key;
  const Attribute types = home.is_entry() && layout ? layout[key] : home.attribute(key);
  if (types.size() != home.parameters().size()) return {};
  return types[static_cast<size_t>(parameter.integer("parameter_number"_key))].type();
}

// Suspects each parameter that a failing op reads and that is stated to have another type, so that
// its later users are excused. Gives whether one has an error already, which excuses this op too.
bool SuspectParameters(Op op, Ledger& ledger) {
  bool is_reported = false;
  for (const Value value : op.operands()) {
    const Op source = value.op();
    if (!source || !source.is("parameter"_op) || ledger.Find(value) != nullptr) continue;
    const Type stated = StatedType(source);
    if (!stated || !stated.is_known() || stated == value.type()) continue;
    ledger.Record(value, {Shape(stated)});
    is_reported = is_reported || !source.passed();
  }
  return is_reported;
}

void NoteCorrection(Fault& fault, Value value) {
  const bool is_parameter = value.op() && value.op().is("parameter"_op);
  fault.Note(value.place(), "this goes by what {}, not by what it declares",
             Format(is_parameter ? "the signature says of `{}`" : "`{}` produces", NameOf(value)));
}

void RunRuleNow(Op op, Context& context, OpRule rule) {
  Workspace& workspace = context.state<Workspace>();
  Attempt first;
  const bool holds = Try(Subject(op, context, workspace, first), rule, first);
  if (holds && first.faults.empty() && !first.revision) return workspace.precedents.Add(op);
  if (first.met_unknown) return;
  if (holds) return Conclude(op, context, first);
  // Until a parameter has earned an error, it is what it declares.
  if (!SuspectParameters(op, workspace.ledger) && !first.corrected) {
    return Conclude(op, context, first);
  }

  Attempt second{.uses_corrections = true};
  if (Try(Subject(op, context, workspace, second), rule, second))
    return Conclude(op, context, second);
  if (second.met_unknown) return;
  if (!ReachedResult(second)) return Conclude(op, context, first);
  if (second.corrected) NoteCorrection(second.faults.back(), second.corrected);
  Conclude(op, context, second);
}

// An op comes before the ops in its regions, but is checked after them, as the caller of an HLO
// computation is: a mistake in there can be why the region does not suit it.
class WaitingOwners {
 public:
  // False if the op has nothing to wait for.
  bool Add(Op op, OpRule rule) {
    if (op.callees().empty()) return false;
    const Computation region = op.callees().back();
    if (!region.is_region() || !region.root() || region.root().id() < op.id()) return false;
    innermost_last_.push_back({op, rule, region.root().id()});
    return true;
  }

  // Checks those whose regions end before the op with this id.
  void RunUpTo(Id next, Context& context) {
    while (!innermost_last_.empty() && innermost_last_.back().last_inside < next) {
      const Owner owner = innermost_last_.back();
      innermost_last_.pop_back();
      RunRuleNow(owner.op, context, owner.rule);
    }
  }

 private:
  struct Owner {
    Op op;
    OpRule rule;
    Id last_inside;
  };

  std::vector<Owner> innermost_last_;
};

void RunLastOwners(Module module, Context& context) {
  if (module.is_stablehlo()) context.state<WaitingOwners>().RunUpTo(kNone, context);
}

const ModuleCheck kLastOwners(kSignature, RunLastOwners);

}  // namespace

void RunRule(Op op, Context& context, OpRule rule) {
  WaitingOwners* waiting = op.module().is_stablehlo() ? &context.state<WaitingOwners>() : nullptr;
  if (waiting != nullptr) waiting->RunUpTo(op.id(), context);
  if (context.state<Workspace>().precedents.Excuse(op)) return context.Vouch();
  if (waiting == nullptr || !waiting->Add(op, rule)) RunRuleNow(op, context, rule);
}

}  // namespace shape

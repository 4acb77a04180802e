#include "removal_edits.h"

#include <vector>

namespace dead_ops {
namespace {

// Where each item lands once the dropped ones are gone, and then how many are left.
std::vector<size_t> NewPositions(const std::vector<bool>& dropped) {
  std::vector<size_t> positions{0};
  for (const bool is_dropped : dropped)
    positions.push_back(positions.back() + (is_dropped ? 0 : 1));
  return positions;
}

void DropParameters(Op fusion, const std::vector<bool>& dropped, Finding& finding) {
  const std::vector<size_t> positions = NewPositions(dropped);
  for (size_t i = 0; i < dropped.size(); ++i) {
    if (dropped[i]) {
      finding.Fix(Edit::DropOperand(fusion, i));
    } else if (positions[i] != i) {
      const Op parameter = fusion.callee().parameters()[i].op();
      finding.Fix(Edit::SetAttribute(parameter, {"parameter_number"_key, positions[i]}));
    }
  }
}

// A fusion with one output returns it bare, and not in a tuple.
void KeepOneOutput(const Sweep& sweep, Op fusion, size_t kept, Finding& finding) {
  const Op root = fusion.callee().root();
  const Layout layout = fusion.result().layout();
  finding.Fix(Edit::SetType(
      fusion, {fusion.type().members()[kept], layout ? layout.members()[kept] : Layout()}));
  finding.Fix(Edit::ReplaceUses(root.result(), root.operand(kept))).Fix(Edit::Erase(root));
  for (const Op user : fusion.result().users()) {
    if (!sweep.Stays(user) || !user.is("get-tuple-element"_op)) continue;
    finding.Fix(Edit::ReplaceUses(user.result(), fusion.result())).Fix(Edit::Erase(user));
  }
}

void DropOutputs(const Sweep& sweep, Op fusion, const std::vector<bool>& dropped,
                 Finding& finding) {
  const std::vector<size_t> positions = NewPositions(dropped);
  const Op root = fusion.callee().root();
  for (size_t i = 0; i < dropped.size(); ++i) {
    if (positions.back() == 1) {
      if (!dropped[i]) KeepOneOutput(sweep, fusion, i, finding);
    } else if (dropped[i]) {
      finding.Fix(Edit::DropResult(fusion, i));
      finding.Fix(Edit::DropOperand(root, i)).Fix(Edit::DropResult(root, i));
    }
  }
  if (positions.back() <= 1) return;
  for (const Op user : fusion.result().users()) {
    if (!sweep.Stays(user) || !user.is("get-tuple-element"_op)) continue;
    const auto index = static_cast<size_t>(user.integer("index"_key));
    if (positions[index] != index)
      finding.Fix(Edit::SetAttribute(user, {"index"_key, positions[index]}));
  }
}

}  // namespace

void ProposeEdits(const Sweep& sweep, const Removal& removal, Finding& finding) {
  if (removal.rule == &kEmptyResult) finding.Fix(Edit::Replace(removal.op, NewOp::Constant(0)));
  for (const Op op : removal.ops) finding.Fix(Edit::Erase(op));
  for (const Computation computation : removal.computations) finding.Fix(Edit::Erase(computation));
  for (const Op fusion : removal.trimmed_fusions) {
    if (!sweep.Stays(fusion)) continue;
    DropParameters(fusion, sweep.TrimOf(fusion).parameters, finding);
    DropOutputs(sweep, fusion, sweep.TrimOf(fusion).outputs, finding);
  }
}

}  // namespace dead_ops

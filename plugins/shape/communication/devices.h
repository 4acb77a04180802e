// The devices that take part in a collective: its replica groups, or its source-target pairs.
#pragma once

#include <optional>

#include "../frame/checked_op.h"

namespace shape {

inline const Rule kDoubtfulCommunication({
    .name = "doubtful-communication",
    .severity = Severity::kWarning,
    .summary = "The parts of a communicating op that the verifier does not look at make sense.",
    .explanation = "XLA's verifier skips the reducer of an all-reduce, the groups of a "
                   "collective-broadcast and the token of a send. A mistake in these shows only "
                   "when the module is compiled or run.",
    .example = "x = f32[4] parameter(0)\n"
               "y = f32[4] collective-broadcast(x), replica_groups={{0,1},{1,2}}",
});

// What a device puts in: the op's one operand, or a tuple of them all.
inline Shape PayloadOf(const CheckedOp& op) {
  if (op.input_count() == 1) return op.input(0);
  return op.TupleOf(op.input_count(), [&](size_t i) { return op.input(i); });
}

// How many devices each of an op's groups has. Nothing if that is not known.
using GroupSize = std::optional<int64_t>;

// Adds a fault for wrong groups or a wrong channel. The op's shapes can be checked all the same.
GroupSize CheckDevices(const CheckedOp& op);
// The same for a broadcast, which may leave devices out.
void CheckBroadcastDevices(const CheckedOp& op);

// Guards on the dimension that a collective works along.
bool RequireFilledAxis(const CheckedOp& op, const Operand& input, size_t dim);
bool RequireEqualParts(const CheckedOp& op, const Operand& input, size_t dim, int64_t count);

// Adds a note to the latest fault that says where the groups get their size.
void NoteGroupSize(const CheckedOp& op, int64_t size);

// The op's `source_target_pairs` name existing devices, and none more than `most` times on a side.
bool RequirePairs(const CheckedOp& op, size_t most);

}  // namespace shape

// What the counts of work and of memory both ask about a module.
#pragma once

#include <hlocheck/sdk.h>

#include <algorithm>
#include <cctype>
#include <string>

namespace hlocheck::cost {

using namespace sdk;

// `s32` and `f8e4m3fn`, in both formats. A quantized type counts as its storage type.
inline std::string HloNameOf(Element element) {
  if (element.is_quantized() && element.component()) element = element.component();
  if (element.is_bool()) return "pred";
  if (element.is_complex()) return Format("c{}", element.bits());
  if (element.is_integer()) return Format("{}{}", element.is_signed() ? "s" : "u", element.bits());
  std::string name(element.text());
  for (char& letter : name)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

inline bool IsScheduled(Module module) { return module.attribute("is_scheduled"_key).flag(); }

inline int64_t PartitionsOf(Module module) {
  return std::max<int64_t>(module.attribute(PartitionCountKey(module)).integer(), 1);
}

inline std::string_view CallTargetOf(Op op) { return op.string("custom_call_target"_key); }

// A custom call that only tells the compiler something about its operand.
inline bool IsAnnotation(std::string_view target) {
  return target == "Sharding" || target.starts_with("xla.sdy.") || target == "LayoutConstraint" ||
         target == "SPMDFullToShardShape" || target == "SPMDShardToFullShape" ||
         target == "AssumeGatherIndicesInBound";
}

// One that moves its operand between the device's memory and the host's.
inline bool IsPlacement(std::string_view target) {
  return target == "annotate_device_placement" || target == "MoveToHost" ||
         target == "MoveToDevice";
}

// False if the module has no one program, or one that branches between blocks.
inline Computation MeasuredProgramOf(Module module) {
  const Computation program = ProgramOf(module);
  return program && program.blocks().size() == 1 ? program : Computation();
}

// Figures from a module with an error would only look right.
inline bool HasFaults(Module module) {
  for (const Op op : module.ops()) {
    if (!op.passed()) return true;
  }
  return false;
}

// An op at one of its call sites. The instance is false where flow/1 does not tell them apart.
struct Site {
  // A finding there gets the user's line through the calls.
  Place place() const {
    const Node node = instance ? instance.node(op) : Node();
    return node ? node.place() : op.place();
  }

  Instance instance;
  Op op;
};

}  // namespace hlocheck::cost

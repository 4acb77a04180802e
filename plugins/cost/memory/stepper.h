// Steps through a program in the order of its ops, and tells a tracker what each does to memory.
// Where there is no schedule, it also guesses what the compiler will fuse and how it will shard.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "buffer_tracker.h"
#include "in_place.h"

namespace hlocheck::cost {

class Stepper {
 public:
  explicit Stepper(Module module);

  std::optional<Lifetimes> Run(Computation program) &&;

 private:
  // Where an array is. A token, and an array that will never be stored, have no buffer.
  struct Leaf {
    Id buffer = kNone;
    int64_t split = 1;  // Into how many parts its sharding is thought to divide it.
  };
  using Held = std::vector<Leaf>;

  // The leaves of a value, in `leaves_`.
  struct Binding {
    size_t first = 0;
    size_t count = 0;
  };

  // stepper.cpp: values and plain ops.
  std::span<const Leaf> LeavesOf(Value value) const;
  Held LeavesOf(List<Value> values) const;
  void Bind(List<Value> values, std::span<const Leaf> held);
  void Read(std::span<const Leaf> held);
  bool Spend(size_t work);
  Leaf Allocate(Site site, Value value, Type type, Layout layout, int64_t split);
  Held Allocate(Site site, int64_t split);
  void RunOp(Site site, int depth);
  void RunGetTupleElement(Op op);
  void RunConstant(Site site);
  void RunAnnotation(Site site);
  void RunPlacement(Site site);
  bool RunAsynchronous(Site site);
  void RunKernel(Site site);

  // control_flow.cpp: ops that run computations.
  Held RunBody(Computation body, Instance instance, int depth);
  Held RunCallee(Site site, size_t callee, std::span<const Leaf> arguments, int depth);
  void RunCall(Site site, int depth);
  void RunLoop(Site site, int depth);
  void RunBranches(Site site, int depth);
  bool Replaces(Leaf made, Leaf state, Step since);
  Leaf AsLocal(Leaf global, Type type);
  Leaf AsGlobal(Leaf local, Type type);
  void RunUnopened(Site site);
  int64_t ScratchOf(Computation computation);
  int64_t MeasureAlone(Computation computation);

  // signature.cpp: the program's arguments and results.
  Held TakeArguments(Computation program, Instance instance);
  void ReturnResults(Computation program, Instance instance, const Held& arguments, Held results);

  Module module_;
  bool is_scheduled_;
  bool has_failed_ = false;
  size_t work_ = 0;
  size_t budget_;  // Once `work_` is over it, calls are no longer opened.
  BufferTracker tracker_;
  Leaves tuples_;
  ElementwiseReads elementwise_;
  std::vector<Leaf> leaves_;
  std::vector<Binding> bindings_;  // By value. Without recursion, each needs only one at a time.
  std::unordered_map<Id, Held> constants_;   // By op.
  std::unordered_map<Id, int64_t> scratch_;  // By computation.
};

}  // namespace hlocheck::cost

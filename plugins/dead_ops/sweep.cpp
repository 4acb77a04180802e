#include "sweep.h"

#include <algorithm>
#include <utility>

namespace dead_ops {
namespace {

bool IsEmptyArray(Type type) {
  if (type.element_count() != 0 || !type.is_static_array() || type.details()) return false;
  return !type.element().is_quantized() && type.element().kind() != HLOCHECK_ELEMENT_OPAQUE;
}

// The passes over every op are most of the work on a module with nothing dead. The ids in the
// ABI's records are in range, so they read them without the SDK's checks.
std::span<const Id> OpIdsOf(Block block) {
  const hlocheck_module& module = *block.abi_module();
  const hlocheck_range ops = HLOCHECK_AT(hlocheck_block, module.blocks, block.id())->ops;
  return {module.ids + ops.first, ops.count};
}

bool IsNeededFromOutside(Computation computation) {
  return computation.is_entry() || computation.is_public() || computation.is_top_level() ||
         computation.is_referenced();
}

}  // namespace

bool HasEntryPoint(Module module) {
  for (const Computation computation : module.computations()) {
    if (!computation.is_top_level() && (computation.is_entry() || computation.is_public())) {
      return true;
    }
  }
  return false;
}

Sweep::Sweep(const Context& context, Obligations& obligations)
    : context_(context),
      obligations_(obligations),
      reads_(context.module().ops().size()),
      fates_(reads_.size()),
      may_shrink_(reads_.size()),
      sites_(context.module().computations().size()),
      seeks_unused_(context.enabled(kUnusedOp) || context.enabled(kLostEffect)),
      seeks_empty_(context.enabled(kEmptyResult)),
      seeks_outputs_(context.enabled(kUnusedOutput)) {
  CountReads();
  if (seeks_empty_) FindEmptyResults();
  // Callers before callees and readers before what they read, so each op is judged once, with its
  // final count.
  for (const Computation computation : reached_) {
    // With no terminator, only the op that owns a region knows which of its ops give the result.
    const List<Block> blocks = computation.root() ? computation.blocks() : List<Block>();
    for (size_t block = blocks.size(); block-- > 0;) {
      const std::span<const Id> ops = OpIdsOf(blocks[block]);
      const auto is_suspect = [&](Id op) { return reads_[op] == 0 || may_shrink_[op] != 0; };
      for (auto op = ops.rbegin(); (op = std::find_if(op, ops.rend(), is_suspect)) != ops.rend();
           ++op) {
        Visit({computation.abi_module(), *op}, sites_[computation.id()]);
      }
    }
  }
}

void Sweep::Reach(Computation computation, Op caller) {
  Site& site = sites_[computation.id()];
  ++site.calls;
  site.is_rigid |= site.is_reachable;
  if (site.is_reachable) return;
  site.is_reachable = true;
  reached_.push_back(computation);
  if (!caller) return;
  site.is_async = caller.is("async-start"_op, "stablehlo.async_start"_op);
  // An MHLO fusion's body is a region like any other.
  if (!caller.is("fusion"_op) || !caller.module().is_hlo()) return;
  if (caller.type().is_tuple() && seeks_outputs_) may_shrink_[caller.id()] = 1;
  const Site& outer = sites_[caller.computation().id()];
  site.fusion = caller;
  site.outermost_fusion = outer.fusion ? outer.outermost_fusion : caller;
  site.is_rigid = outer.is_async || (outer.fusion && outer.is_rigid) || caller.is_implicit() ||
                  obligations_.HoldsKeptOp(caller) ||
                  caller.attribute("output_to_operand_aliasing"_key).size() != 0;
}

void Sweep::CountReads() {
  const bool keeps_computations =
      !context_.enabled(kUnusedComputation) || !HasEntryPoint(context_.module());
  for (const Computation computation : context_.module().computations()) {
    // If unused computations are to stay, so must all that they call.
    if (IsNeededFromOutside(computation) || (keeps_computations && computation.callers().empty())) {
      Reach(computation, Op());
    }
  }
  CountReadsFrom(0);
  if (reached_.size() < sites_.size()) ReachMarkedTwins();
}

// Were the one marked call of a target erased, the next round would erase the unmarked ones.
void Sweep::ReachMarkedTwins() {
  for (const Op call : context_.module().ops("custom-call"_op)) {
    if (!IsReachable(call.computation()) || !obligations_.MayHaveLostEffect(call)) continue;
    const Computation holder = FunctionOf(obligations_.MarkedTwin(call).computation());
    if (IsReachable(holder)) continue;
    Reach(holder, Op());
    CountReadsFrom(reached_.size() - 1);
  }
}

void Sweep::CountReadsFrom(size_t first) {
  // The list grows as callees are found.
  for (size_t next = first; next < reached_.size();) {
    const Computation computation = reached_[next++];
    // In StableHLO they are the operands of an op.
    if (computation.module().is_hlo()) {
      for (const Value value : computation.results()) {
        if (value.op()) ++reads_[value.op().id()];
      }
    }
    for (const Block block : computation.blocks()) CountReads(block);
  }
}

void Sweep::CountReads(Block block) {
  const hlocheck_module& module = *block.abi_module();
  const hlocheck_array ops = module.ops;
  const hlocheck_array values = module.values;
  const auto ids = [all = module.ids](hlocheck_range range) {
    return std::span(all + range.first, range.count);
  };
  uint32_t* reads = reads_.data();
  for (const Id id : OpIdsOf(block)) {
    const hlocheck_op& op = *HLOCHECK_AT(hlocheck_op, ops, id);
    for (const Id operand : ids(op.operands)) {
      const Id source = HLOCHECK_AT(hlocheck_value, values, operand)->op;
      if (source != kNone) ++reads[source];
    }
    for (const Id callee : ids(op.callees)) {
      Reach({block.abi_module(), callee}, {block.abi_module(), id});
    }
  }
}

void Sweep::FindEmptyResults() {
  const Module module = context_.module();
  std::vector<uint8_t> is_empty;
  for (const Type type : module.types()) {
    if (!IsEmptyArray(type)) continue;
    is_empty.resize(module.types().size());
    is_empty[type.id()] = 1;
  }
  const hlocheck_array values = module.abi_module()->values;
  for (Id id = 0; !is_empty.empty() && id < values.count; ++id) {
    const hlocheck_value& value = *HLOCHECK_AT(hlocheck_value, values, id);
    if (is_empty[value.type] != 0 && value.op != kNone) may_shrink_[value.op] = 1;
  }
}

void Sweep::Visit(Op op, const Site& site) {
  if (!Stays(op)) return;
  if (reads_[op.id()] == 0) {
    // An unread op in a fusion is an error, and another plugin's to report.
    if (!seeks_unused_ || site.fusion || KeepIfLostEffect(op) || !IsUnused(op)) return;
    Erase(op, Begin(kUnusedOp, op));
  } else if (seeks_empty_ && !site.fusion && !site.is_async && IsEmpty(op)) {
    fates_[op.id()] = Fate::kEmptied;
    ReleaseInputs(op, Begin(kEmptyResult, op));
  } else if (seeks_outputs_ && op.is("fusion"_op) && op.module().is_hlo() && op.type().is_tuple()) {
    std::vector<bool> unread = UnreadOutputs(op);
    if (!unread.empty() && CanTrim(op, unread)) TrimOutputs(op, std::move(unread));
  } else {
    return;
  }
  Cascade();
}

bool Sweep::KeepIfLostEffect(Op op) {
  if (!obligations_.MayHaveLostEffect(op)) return false;
  if (lost_effect_ids_.insert(op.id()).second) lost_effects_.push_back(op);
  return true;
}

// Two kinds of op mean something when they are written with no reader, and XLA keeps them. They
// still go when they only lead to something that does.
bool Sweep::IsUnused(Op op) {
  if (op.is("parameter"_op) || op.is_implicit() || obligations_.MustStay(op)) return false;
  if (IsShardingAnnotation(op) && op.operands().size() == 1) {
    const Op annotated = op.operand(0).op();
    return annotated && !annotated.is("parameter"_op) && reads_[annotated.id()] == 1;
  }
  return !obligations_.JoinsAnEffect(op);
}

bool Sweep::IsEmpty(Op op) {
  if (op.results().size() != 1 || !IsEmptyArray(op.type())) return false;
  // Shardy's ops say how their result is sharded, which their readers rely on.
  if (op.attribute("out_sharding"_key) || op.attribute("out_shardings"_key)) return false;
  return !op.is("parameter"_op, "constant"_op) && !op.is_implicit() && !IsShardingAnnotation(op) &&
         !obligations_.MustStay(op);
}

// Empty if all are read, or if the fusion is read whole.
std::vector<bool> Sweep::UnreadOutputs(Op fusion) const {
  std::vector<bool> unread(fusion.type().members().size(), true);
  size_t unread_count = unread.size();
  uint32_t readers = 0;
  for (const Op user : fusion.result().users()) {
    if (!Stays(user) || !user.is("get-tuple-element"_op)) continue;
    const auto index = static_cast<uint64_t>(user.integer("index"_key));
    if (index >= unread.size() || user.is_implicit()) return {};
    unread_count -= unread[index] ? 1 : 0;
    unread[index] = false;
    ++readers;
  }
  return unread_count != 0 && readers == reads_[fusion.id()] ? unread : std::vector<bool>();
}

bool Sweep::CanTrim(Op fusion, const std::vector<bool>& unread) {
  if (obligations_.MustStay(fusion) || fusion.string("kind"_key) == "kCustom") return false;
  const Computation body = fusion.callee();
  const Op root = body.root();
  if (sites_[body.id()].is_rigid || !root.is("tuple"_op) ||
      root.operands().size() != unread.size()) {
    return false;
  }
  // These list the outputs by position.
  for (const Op op : {fusion, root}) {
    if (op.attribute("sharding"_key) || op.attribute("origin"_key)) return false;
  }
  for (const Op op : body.ops()) {
    if (op.is_implicit() || obligations_.MustStay(op)) return false;
  }
  size_t read_count = 0;
  for (const bool is_unread : unread) read_count += is_unread ? 0 : 1;
  if (read_count > 1) return true;
  // The fusion will take the place of its readers, so they must say nothing that it does not.
  // As in XLA, its own front-end attributes stand for theirs.
  const bool has_attributes = static_cast<bool>(fusion.attribute("frontend_attributes"_key));
  for (const Op user : fusion.result().users()) {
    if (!Stays(user)) continue;
    if (obligations_.IsOrdered(user) || user.attribute("sharding"_key) ||
        (!has_attributes && user.attribute("frontend_attributes"_key))) {
      return false;
    }
  }
  return true;
}

// A nested fusion frees parameters of those around it, so they all share one removal.
void Sweep::TrimOutputs(Op fusion, std::vector<bool> unread) {
  const Op outermost = sites_[fusion.callee().id()].outermost_fusion;
  const auto [known, is_new] = removal_of_fusion_.emplace(outermost.id(), removals_.size());
  if (is_new) Begin(kUnusedOutput, fusion);
  const List<Value> outputs = fusion.callee().root().operands();
  for (size_t i = 0; i < unread.size(); ++i) {
    if (unread[i]) Release(outputs[i], known->second);
  }
  BeginTrim(fusion, known->second).outputs = std::move(unread);
}

Trim& Sweep::BeginTrim(Op fusion, size_t removal) {
  const auto [trim, is_new] = trims_.try_emplace(fusion.id());
  if (is_new) removals_[removal].trimmed_fusions.push_back(fusion);
  return trim->second;
}

size_t Sweep::Begin(const Rule& rule, Op op) {
  removals_.push_back({&rule, op});
  return removals_.size() - 1;
}

void Sweep::Erase(Op op, size_t removal) {
  const bool still_reads = Stays(op);
  fates_[op.id()] = Fate::kErased;
  removals_[removal].ops.push_back(op);
  if (still_reads) ReleaseInputs(op, removal);
}

void Sweep::Erase(Computation computation, size_t removal) {
  if (!computation.is_region()) removals_[removal].computations.push_back(computation);
  for (const Block block : computation.blocks()) {
    for (const Op op : block.ops()) {
      if (std::exchange(fates_[op.id()], Fate::kErased) == Fate::kStays) ReleaseInputs(op, removal);
    }
  }
}

// Only a fusion's parameters can go: every other signature is a contract.
void Sweep::EraseParameter(Op parameter, size_t removal) {
  const Site& site = sites_[parameter.computation().id()];
  if (!site.fusion || site.is_rigid) return;
  const auto number = static_cast<uint64_t>(parameter.integer("parameter_number"_key));
  const size_t count = parameter.computation().parameters().size();
  if (number >= count || number >= site.fusion.operands().size()) return;
  std::vector<bool>& dropped = BeginTrim(site.fusion, removal).parameters;
  dropped.resize(count);
  dropped[number] = true;
  Erase(parameter, removal);
  Release(site.fusion.operand(number), removal);
}

void Sweep::Release(Value value, size_t removal) {
  const Op op = value.op();
  if (op && --reads_[op.id()] == 0) freed_ops_.emplace_back(op, removal);
}

void Sweep::ReleaseInputs(Op op, size_t removal) {
  const auto trim = trims_.find(op.id());
  const List<Value> operands = op.operands();
  for (size_t i = 0; i < operands.size(); ++i) {
    const bool was_dropped =
        trim != trims_.end() && i < trim->second.parameters.size() && trim->second.parameters[i];
    if (!was_dropped) Release(operands[i], removal);
  }
  for (const Computation callee : op.callees()) {
    if (--sites_[callee.id()].calls == 0) freed_computations_.emplace_back(callee, removal);
  }
}

void Sweep::Cascade() {
  while (!freed_ops_.empty() || !freed_computations_.empty()) {
    if (!freed_computations_.empty()) {
      const auto [computation, removal] = freed_computations_.back();
      freed_computations_.pop_back();
      Erase(computation, removal);
      continue;
    }
    const auto [op, removal] = freed_ops_.back();
    freed_ops_.pop_back();
    if (fates_[op.id()] == Fate::kErased || KeepIfLostEffect(op) || obligations_.MustStay(op))
      continue;
    if (op.is("parameter"_op)) {
      EraseParameter(op, removal);
      continue;
    }
    Erase(op, removal);
  }
}

}  // namespace dead_ops

#include "core/rewrite/outline.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "core/ir/uses.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/changes.h"
#include "core/rewrite/names.h"
#include "core/rewrite/op_order.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

bool IsAmong(std::span<const OpId> sorted, OpId op) {
  return std::ranges::binary_search(sorted, op);
}

bool IsPartOfAsyncOp(Id opcode) {
  const std::string_view name = Opcodes()[opcode].name;
  return name.ends_with("start") || name.ends_with("done") || opcode == opcode::kAsyncUpdate;
}

// `user`, or the op of `home` that it is in a region of.
OpId HolderIn(const Module& module, ComputationId home, OpId user) {
  while (user != kNone && module.ops[user].computation != home) {
    user = module.computations[module.ops[user].computation].owner;
  }
  return user;
}

bool IsHloRoot(const Module& module, OpId op) {
  return module.computations[module.ops[op].computation].root == op;
}

// Works out one finding's outline, or refuses it.
class OutlinePlanner {
 public:
  OutlinePlanner(const Module& module, const Uses& users, const OpOrder& order,
                 const Finding& finding)
      : module_(module), users_(users), order_(order), outline_{&finding} {
    for (const OpId op : outline_.caller().outlined) {
      if (members_.insert(op).second) listed_.push_back(op);
    }
    outline_.ops.assign(members_.begin(), members_.end());
    home_ = module.ops[outline_.last()].computation;
  }

  Outline Plan() && {
    for (const OpId op : outline_.ops) CheckMember(op);
    CheckHome();
    FindCopies();
    FindInputs();
    FindOutputs();
    FindDelayed();
    CheckOrder();
    return std::move(outline_);
  }

 private:
  std::string_view Name(OpId op) const { return NameOrOpcode(module_, op); }

  [[noreturn]] void Refuse(OpId op, std::string_view why) const {
    throw EditFault{outline_.author, Format("cannot outline `{}`: {}", Name(op), why)};
  }

  // Why its text cannot be moved, or empty.
  std::string_view WhyFixed(OpId id) const {
    const auto is_implicit = [&](OpId op) {
      return op != kNone && (module_.ops[op].flags & HLOCHECK_OP_IMPLICIT) != 0;
    };
    const auto is_written_here = [&](ValueId value) {
      return is_implicit(module_.values[value].op);
    };
    const Op& op = module_.ops[id];
    if (is_implicit(id) || std::ranges::any_of(module_.Ids(op.operands), is_written_here)) {
      return "is written in shorthand";
    }
    if ((op.flags & (HLOCHECK_OP_MALFORMED | HLOCHECK_OP_READS_FOREIGN)) != 0) {
      return "could not be read whole";
    }
    return order_.HasControlEdge(id) ? "has a control dependency" : "";
  }

  void CheckMember(OpId id) const {
    const Op& op = module_.ops[id];
    if (op.computation != home_) {
      Refuse(id,
             Format("it is not in the same computation or region as `{}`", Name(outline_.last())));
    }
    if (op.opcode == opcode::kParameter) Refuse(id, "it is a parameter");
    if (op.opcode == opcode::kReturn) Refuse(id, "it is a terminator");
    if (const std::string_view why = WhyFixed(id); !why.empty()) Refuse(id, Format("it {}", why));
    if (order_.MayHaveEffect(id)) Refuse(id, "it may have an effect");
    if (IsPartOfAsyncOp(op.opcode)) Refuse(id, "it is a step of an asynchronous op");
  }

  void CheckHome() const {
    const OpId op = outline_.last();
    for (ComputationId id = home_;; id = module_.computations[id].parent) {
      const Computation& around = module_.computations[id];
      if ((around.flags & HLOCHECK_COMPUTATION_IMPLICIT) != 0) {
        Refuse(op, "its computation is written in shorthand");
      }
      if ((around.flags & HLOCHECK_COMPUTATION_INCOMPLETE) != 0 || around.blocks.count != 1) {
        Refuse(op, "the code around it is not one block that hlocheck can follow");
      }
      if (around.owner != kNone) continue;
      if ((around.flags & HLOCHECK_COMPUTATION_TOP_LEVEL) != 0 ||
          module_.computation_sources[id].name.empty()) {
        Refuse(op, "it is in no named computation or function");
      }
      return;
    }
  }

  // Compilers share one constant among all its readers, and a kernel would not want it passed in.
  void FindCopies() {
    std::set<OpId> constants;
    std::set<OpId> copied;
    for (const OpId id : outline_.ops) {
      const Id code = module_.ops[id].opcode;
      bool is_constant = code == opcode::kConstant || code == opcode::kIota ||
                         code == opcode::kBroadcast || code == opcode::kReshape ||
                         code == opcode::kConvert;
      ForEachRead(id, [&](ValueId value) {
        const OpId source = module_.values[value].op;
        if (constants.contains(source)) {
          copied.insert(source);
        } else {
          is_constant = false;
        }
      });
      if (is_constant) constants.insert(id);
    }
    outline_.copied.assign(copied.begin(), copied.end());
  }

  // Also what its regions capture, but not their own values: a region is numbered after its parent.
  template <class Visit>
  void ForEachRead(OpId op, Visit visit) const {
    const Span ops = WithNestedOps(module_, op);
    for (OpId id = ops.begin; id < ops.end; ++id) {
      for (const ValueId value : module_.Ids(module_.ops[id].operands)) {
        if (module_.values[value].computation <= home_) visit(value);
      }
    }
  }

  void FindInputs() {
    std::vector<ValueId> reads;
    for (const OpId op : outline_.ops) {
      ForEachRead(op, [&](ValueId value) {
        if (!members_.contains(module_.values[value].op)) reads.push_back(value);
      });
    }
    std::set<ValueId> unlisted(reads.begin(), reads.end());
    for (const ValueId value : outline_.caller().operands) {
      if (unlisted.erase(value) == 0) {
        const bool is_repeat = std::ranges::count(outline_.inputs, value) != 0;
        Refuse(outline_.last(),
               Format("the operand `{}` of `{}` {}", module_.Text(module_.value_names[value]),
                      module_.EnclosingName(module_.values[value].computation),
                      is_repeat ? "is listed twice" : "is not one that the ops read from outside"));
      }
      outline_.inputs.push_back(value);
    }
    for (const ValueId value : reads) {
      if (unlisted.erase(value) != 0) outline_.inputs.push_back(value);
    }
  }

  // What nothing reads is an output too, since a fusion may hold no dead op.
  void FindOutputs() {
    const auto is_outside = [&](OpId user) {
      return !members_.contains(HolderIn(module_, home_, user));
    };
    for (const OpId op : listed_) {
      if (IsAmong(outline_.copied, op)) continue;
      const Range results = module_.ops[op].results;
      bool is_read = false;
      for (uint32_t i = 0; i < results.count; ++i) is_read |= !users_[results.first + i].empty();
      for (ValueId value = results.first; value < results.first + results.count; ++value) {
        if (IsHloRoot(module_, op) || std::ranges::any_of(users_[value], is_outside) ||
            (!is_read && !module_.value_names[value].empty())) {
          outline_.outputs.push_back(value);
        }
      }
    }
  }

  void FindDelayed() {
    std::set<OpId> delayed;
    std::vector<ValueId> late = outline_.outputs;
    while (!late.empty()) {
      const OpId source = module_.values[late.back()].op;
      const std::span<const OpId> users = users_[late.back()];
      late.pop_back();
      for (const OpId user : users) {
        const OpId op = HolderIn(module_, home_, user);
        if (op > outline_.last()) break;
        if (members_.contains(op)) {
          if (members_.contains(source)) continue;
          Refuse(op, Format("it reads `{}`, which is not outlined but depends on an op that is",
                            Name(source)));
        }
        if (!delayed.insert(op).second) continue;
        const Range results = module_.ops[op].results;
        for (uint32_t i = 0; i < results.count; ++i) late.push_back(results.first + i);
      }
    }
    outline_.delayed.assign(delayed.begin(), delayed.end());
    for (const OpId op : outline_.delayed) {
      const std::string_view why =
          module_.ops[op].opcode == opcode::kReturn ? "is a terminator" : WhyFixed(op);
      if (why.empty()) continue;
      Refuse(outline_.last(), Format("`{}` would have to move after it, but {}", Name(op), why));
    }
  }

  // The ops that stay end up first, then the outlined ones, then the delayed ones.
  void CheckOrder() const {
    OpId first = kNone;
    for (const auto* moved : {&outline_.ops, &outline_.delayed}) {
      const auto found =
          std::ranges::find_if(*moved, [&](OpId op) { return order_.IsOrdered(op); });
      if (found != moved->end()) first = std::min(first, *found);
    }
    const auto turn = [&](OpId op) {
      return IsAmong(outline_.delayed, op) ? 2 : members_.contains(op) ? 1 : 0;
    };
    const std::span<const OpId> ordered = order_.OrderedOps(home_);
    for (auto next = std::ranges::upper_bound(ordered, first);
         next != ordered.end() && *next <= outline_.last(); ++next) {
      const OpId previous = *std::prev(next);
      if (turn(previous) <= turn(*next)) continue;
      Refuse(outline_.last(), Format("`{}` would move after `{}`, and their order matters",
                                     Name(previous), Name(*next)));
    }
  }

  const Module& module_;
  const Uses& users_;
  const OpOrder& order_;
  Outline outline_;
  std::set<OpId> members_;
  std::vector<OpId> listed_;  // In the plugin's order.
  ComputationId home_;
};

// The ops that leave their places, with those of their regions.
std::vector<OpId> MovedOps(const Module& module, const Outline& outline) {
  std::vector<OpId> moved;
  for (const auto* ops : {&outline.ops, &outline.delayed}) {
    for (const OpId op : *ops) {
      if (IsAmong(outline.copied, op)) continue;
      const Span all = WithNestedOps(module, op);
      for (OpId id = all.begin; id < all.end; ++id) moved.push_back(id);
    }
  }
  return moved;
}

std::vector<OpId> FindUnreadCopies(const Module& module, const Uses& users,
                                   std::span<const Outline> outlines) {
  std::set<OpId, std::greater<>> copies;
  std::set<ValueId> inputs;
  std::vector<bool> is_gone(module.ops.size());
  for (const Outline& outline : outlines) {
    copies.insert(outline.copied.begin(), outline.copied.end());
    inputs.insert(outline.inputs.begin(), outline.inputs.end());
    for (const OpId op : outline.ops) is_gone[op] = is_gone[op] || !IsAmong(outline.copied, op);
  }
  std::vector<OpId> unread;
  for (const OpId op : copies) {
    const ValueId value = module.ops[op].results.first;
    const auto reader_is_gone = [&](OpId user) {
      const OpId holder = HolderIn(module, module.ops[op].computation, user);
      return holder != kNone && is_gone[holder];
    };
    if (inputs.contains(value) || IsHloRoot(module, op) ||
        !std::ranges::all_of(users[value], reader_is_gone)) {
      continue;
    }
    is_gone[op] = true;
    unread.push_back(op);
  }
  return unread;
}

}  // namespace

Span WithNestedOps(const Module& module, OpId op) {
  Span ops{op, op + 1};
  while (module.dialect != Dialect::kHlo && ops.end < module.ops.size() &&
         module.op_sources[ops.end].whole.begin < module.op_sources[op].whole.end) {
    ++ops.end;
  }
  return ops;
}

// Two outlines that move different ops cannot put a reader before its value: an op that reads an
// output ahead of that outline's caller is one that it delays.
Outlines PlanOutlines(const Module& module, std::span<const Finding* const> findings) {
  const Uses users = Uses::OfValues(module);
  const OpOrder order(module);
  std::vector<bool> is_moved(module.ops.size());
  std::vector<bool> is_copied(module.ops.size());
  Outlines outlines;
  for (const Finding* finding : findings) {
    Outline outline = OutlinePlanner(module, users, order, *finding).Plan();
    const std::vector<OpId> moved = MovedOps(module, outline);
    if (std::ranges::any_of(moved, [&](OpId op) { return is_moved[op] || is_copied[op]; }) ||
        std::ranges::any_of(outline.copied, [&](OpId op) -> bool { return is_moved[op]; })) {
      continue;
    }
    for (const OpId op : outline.copied) is_copied[op] = true;
    for (const OpId op : moved) is_moved[op] = true;
    outlines.taken.push_back(std::move(outline));
  }
  outlines.unread_copies = FindUnreadCopies(module, users, outlines.taken);
  return outlines;
}

}  // namespace hlocheck

// Values, ops, computations and the module. Each place() is a spot that a finding can point at.
#pragma once

#include <vector>

#include "attribute.h"
#include "base.h"
#include "type.h"
#include "vocabulary.h"

namespace hlocheck::sdk {

class Computation;
class Module;
class Op;

class HLOCHECK_HANDLE Value : public Handle<Value> {
 public:
  using Handle::Handle;

  [[gnu::always_inline]] Type type() const { return {abi_module(), record().type}; }
  Layout layout() const { return {abi_module(), record().layout}; }
  // False for a block's argument.
  Op op() const;
  Computation computation() const;
  // An op that reads it twice is listed twice. Being an HLO root is not a read.
  List<Op> users() const;
  std::string_view name() const {
    return detail::FromAbi(detail::host->name(abi_module(), HLOCHECK_ENTITY_VALUE, id()));
  }
  // What the framework called it, or empty.
  std::string_view label() const {
    return detail::FromAbi(detail::host->label(abi_module(), id()));
  }
  Place place() const { return {HLOCHECK_PLACE_VALUE, id(), 0}; }

 private:
  [[gnu::always_inline]] const hlocheck_value& record() const {
    return detail::RecordAt<hlocheck_value>(abi_module()->values, id());
  }
};

class HLOCHECK_HANDLE Op : public Handle<Op> {
 public:
  using Handle::Handle;

  [[gnu::always_inline]] Opcode opcode() const { return Opcode(record().opcode); }
  template <class... Opcodes>
  [[gnu::always_inline]] bool is(Opcodes... any) const {
    const Opcode own = opcode();
    return ((own == any) || ...);
  }
  std::string_view name() const {
    return detail::FromAbi(detail::host->name(abi_module(), HLOCHECK_ENTITY_OP, id()));
  }
  // The opcode as the file has it.
  std::string_view spelling() const {
    return detail::FromAbi(detail::host->spelling(abi_module(), id()));
  }
  Module module() const;
  Computation computation() const;

  List<Value> operands() const { return List<Value>::Listed(abi_module(), record().operands); }
  [[gnu::always_inline]] Value operand(size_t index) const { return operands()[index]; }
  List<Value> results() const { return List<Value>::Consecutive(abi_module(), record().results); }
  [[gnu::always_inline]] Value result(size_t index = 0) const { return results()[index]; }
  // The first result's type.
  [[gnu::always_inline]] Type type() const { return result().type(); }
  // Its regions, and the computations that it names.
  List<Computation> callees() const;
  Computation callee(size_t index = 0) const;

  // An earlier op that is alike, as hlocheck_op says, or false.
  Op precedent() const { return {abi_module(), record().precedent}; }

  bool has_attributes() const { return record().attributes.count != 0; }
  Attribute attribute(const Key& key) const {
    if (!has_attributes()) return {abi_module(), kNone};
    return Attribute::Find(abi_module(), HLOCHECK_ENTITY_OP, id(), key);
  }
  // Empty past the last.
  std::string_view attribute_name(size_t index) const {
    hlocheck_string name{};
    if (index >= record().attributes.count) return {};
    detail::host->attribute_item(abi_module(), HLOCHECK_ENTITY_OP, id(),
                                 static_cast<uint32_t>(index), &name);
    return detail::FromAbi(name);
  }
  Ints ints(const Key& key) const { return attribute(key).ints(); }
  int64_t integer(const Key& key, int64_t fallback = 0) const {
    return attribute(key).integer(fallback);
  }
  bool flag(const Key& key) const { return attribute(key).flag(); }
  std::string_view string(const Key& key) const { return attribute(key).string(); }

  bool is_malformed() const { return (record().flags & HLOCHECK_OP_MALFORMED) != 0; }
  bool reads_foreign() const { return (record().flags & HLOCHECK_OP_READS_FOREIGN) != 0; }
  bool is_implicit() const { return (record().flags & HLOCHECK_OP_IMPLICIT) != 0; }
  // Read whole, and with no error so far from this plugin or those it builds on.
  bool passed() const { return detail::host->passed(abi_module(), id()) != 0; }

  Place place() const { return {HLOCHECK_PLACE_OP, id(), 0}; }
  Place place(const Key& key) const { return {HLOCHECK_PLACE_ATTRIBUTE, id(), key.id}; }
  Place opcode_place() const { return {HLOCHECK_PLACE_OPCODE, id(), 0}; }
  Place type_place() const { return {HLOCHECK_PLACE_RESULT_TYPE, id(), 0}; }
  Place operand_place(size_t index) const {
    return {HLOCHECK_PLACE_OPERAND, id(), static_cast<uint32_t>(index)};
  }

 private:
  [[gnu::always_inline]] const hlocheck_op& record() const {
    return detail::RecordAt<hlocheck_op>(abi_module()->ops, id());
  }
};

class HLOCHECK_HANDLE Block : public Handle<Block> {
 public:
  using Handle::Handle;

  List<Op> ops() const { return List<Op>::Listed(abi_module(), record().ops); }
  List<Value> arguments() const {
    return List<Value>::Consecutive(abi_module(), record().arguments);
  }

 private:
  const hlocheck_block& record() const {
    return detail::RecordAt<hlocheck_block>(abi_module()->blocks, id());
  }
};

// An HLO computation, a StableHLO function, or a region of an op.
class HLOCHECK_HANDLE Computation : public Handle<Computation> {
 public:
  using Handle::Handle;

  // Empty for a region.
  std::string_view name() const {
    return detail::FromAbi(detail::host->name(abi_module(), HLOCHECK_ENTITY_COMPUTATION, id()));
  }
  Module module() const;
  // The op whose region this is; false for any other computation.
  Op owner() const { return {abi_module(), record().owner}; }
  Computation parent() const { return {abi_module(), record().parent}; }
  Op root() const { return {abi_module(), record().root}; }
  List<Block> blocks() const { return List<Block>::Consecutive(abi_module(), record().blocks); }
  // The ops of the first block. Only ops of other dialects lead to further blocks.
  List<Op> ops() const { return blocks().empty() ? List<Op>() : blocks().front().ops(); }
  List<Value> parameters() const { return List<Value>::Listed(abi_module(), record().parameters); }
  List<Value> results() const { return List<Value>::Listed(abi_module(), record().results); }
  List<Op> callers() const {
    return List<Op>::Listed(abi_module(), detail::host->callers(abi_module(), id()));
  }
  Attribute attribute(const Key& key) const {
    return Attribute::Find(abi_module(), HLOCHECK_ENTITY_COMPUTATION, id(), key);
  }

  bool is_region() const { return record().owner != kNone; }
  bool is_entry() const { return Has(HLOCHECK_COMPUTATION_ENTRY); }
  bool is_public() const { return Has(HLOCHECK_COMPUTATION_PUBLIC); }
  bool is_top_level() const { return Has(HLOCHECK_COMPUTATION_TOP_LEVEL); }
  bool is_referenced() const { return Has(HLOCHECK_COMPUTATION_REFERENCED); }
  bool is_incomplete() const { return Has(HLOCHECK_COMPUTATION_INCOMPLETE); }
  bool has_bad_signature() const { return Has(HLOCHECK_COMPUTATION_BAD_SIGNATURE); }
  bool is_implicit() const { return Has(HLOCHECK_COMPUTATION_IMPLICIT); }

  Place place() const { return {HLOCHECK_PLACE_COMPUTATION, id(), 0}; }
  Place place(const Key& key) const { return {HLOCHECK_PLACE_COMPUTATION_ATTRIBUTE, id(), key.id}; }

 private:
  bool Has(uint32_t flag) const { return (record().flags & flag) != 0; }
  const hlocheck_computation& record() const {
    return detail::RecordAt<hlocheck_computation>(abi_module()->computations, id());
  }
};

class Module {
 public:
  explicit Module(const hlocheck_module* module) : module_(module) {}

  const hlocheck_module* abi_module() const { return module_; }
  bool is_hlo() const { return module_->format == HLOCHECK_FORMAT_HLO; }
  bool is_stablehlo() const { return module_->format == HLOCHECK_FORMAT_STABLEHLO; }
  std::string_view name() const {
    return detail::FromAbi(detail::host->name(module_, HLOCHECK_ENTITY_MODULE, 0));
  }
  // False if there is none.
  Computation entry() const { return {module_, module_->entry}; }

  // In each of these, an item's index is its id.
  List<Op> ops() const { return All<Op>(module_->ops); }
  List<Value> values() const { return All<Value>(module_->values); }
  List<Computation> computations() const { return All<Computation>(module_->computations); }
  List<Type> types() const { return All<Type>(module_->types); }

  // The ops of one opcode, in source order.
  std::vector<Op> ops(Opcode opcode) const {
    std::vector<Op> found;
    const hlocheck_array all = module_->ops;
    for (Id id = 0; id < all.count; ++id) {
      if (HLOCHECK_AT(hlocheck_op, all, id)->opcode == opcode.id()) found.emplace_back(module_, id);
    }
    return found;
  }

  Element element(ElementId element) const { return {module_, element.id}; }
  Attribute attribute(const Key& key) const {
    return Attribute::Find(module_, HLOCHECK_ENTITY_MODULE, 0, key);
  }
  Place place() const { return {HLOCHECK_PLACE_MODULE, 0, 0}; }
  Place place(const Key& key) const { return {HLOCHECK_PLACE_MODULE_ATTRIBUTE, 0, key.id}; }

 private:
  template <class Item>
  List<Item> All(const hlocheck_array& table) const {
    return List<Item>::Consecutive(module_, {0, table.count});
  }

  const hlocheck_module* module_;
};

inline Op Value::op() const { return {abi_module(), record().op}; }
inline Computation Value::computation() const { return {abi_module(), record().computation}; }
inline List<Op> Value::users() const {
  return List<Op>::Listed(abi_module(), detail::host->users(abi_module(), id()));
}

inline Module Op::module() const { return Module(abi_module()); }
inline Computation Op::computation() const { return {abi_module(), record().computation}; }
inline List<Computation> Op::callees() const {
  return List<Computation>::Listed(abi_module(), record().callees);
}
inline Computation Op::callee(size_t index) const { return callees()[index]; }

inline Module Computation::module() const { return Module(abi_module()); }

}  // namespace hlocheck::sdk

// Edits that a finding proposes: context.Report(...).Fix(Edit::Erase(op)). abi/edit.h says what
// each one does.
#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "graph.h"

namespace hlocheck::sdk {

// How a new HLO array lies in memory. It needs ABI 1.1.
struct NewLayout {
  // These parts of `layout`, which may be false.
  static NewLayout Like(Layout layout) {
    if (!layout) return {};
    const Ints order = layout.minor_to_major();
    return {{order.begin(), order.end()},
            std::string(layout.details()[Key{kNone, "T"}].string()),
            layout.memory_space(),
            layout.element_bits()};
  }

  std::vector<int64_t> minor_to_major = {};  // Empty for the default.
  std::string tiles = {};                    // `(8,128)(2,1)`
  int64_t memory_space = 0;
  int64_t element_bits = 0;
};

// The type of a result that an edit makes or changes.
class NewType {
 public:
  NewType(Type type, Layout layout = {}) : type_(type.id()), layout_(layout.id()) {}
  // A static array, which need not occur in the module.
  NewType(Element element, Ints dims, NewLayout layout = {})
      : element_(element.id()), dims_(dims.begin(), dims.end()), new_layout_(std::move(layout)) {
    const size_t ordered = new_layout_.minor_to_major.size();
    if (ordered != 0 && ordered != dims_.size()) {
      throw std::invalid_argument("a new layout is of another rank than its array");
    }
  }

  hlocheck_edit_type ToAbi() const {
    return {type_,
            layout_,
            element_,
            static_cast<uint32_t>(dims_.size()),
            dims_.data(),
            new_layout_.minor_to_major.empty() ? nullptr : new_layout_.minor_to_major.data(),
            detail::ToAbi(new_layout_.tiles),
            new_layout_.memory_space,
            new_layout_.element_bits};
  }

 private:
  Id type_ = kNone;
  Id layout_ = kNone;
  Id element_ = kNone;
  std::vector<int64_t> dims_;
  NewLayout new_layout_;
};

class NewAttribute {
 public:
  template <std::integral Integer>
  NewAttribute(const Key& key, Integer value)
      : key_(key.name),
        kind_(std::same_as<Integer, bool> ? HLOCHECK_ATTRIBUTE_BOOL : HLOCHECK_ATTRIBUTE_INT),
        integer_(static_cast<int64_t>(value)) {}
  NewAttribute(const Key& key, double value)
      : key_(key.name), kind_(HLOCHECK_ATTRIBUTE_FLOAT), real_(value) {}
  NewAttribute(const Key& key, std::string_view value)
      : key_(key.name), kind_(HLOCHECK_ATTRIBUTE_STRING), string_(value) {}
  NewAttribute(const Key& key, Ints values)
      : key_(key.name), kind_(HLOCHECK_ATTRIBUTE_INTS), ints_(values.begin(), values.end()) {}

  static NewAttribute Absent(const Key& key) {
    return {key.name, HLOCHECK_ATTRIBUTE_ABSENT, {}, {}};
  }
  // A constant's elements, row-major. A single one stands for all.
  static NewAttribute IntLiteral(std::vector<int64_t> elements) {
    return {"literal", HLOCHECK_ATTRIBUTE_LITERAL, std::move(elements), {}};
  }
  static NewAttribute RealLiteral(std::vector<double> elements) {
    return {"literal", HLOCHECK_ATTRIBUTE_LITERAL, {}, std::move(elements)};
  }

  // It needs ABI 1.1. The items' keys may be any names: `Key::Named("axis")`.
  static NewAttribute Dictionary(const Key& key, std::vector<NewAttribute> items) {
    NewAttribute dictionary(key.name, HLOCHECK_ATTRIBUTE_DICTIONARY, {}, {});
    dictionary.items_ = std::move(items);
    return dictionary;
  }

  hlocheck_edit_attribute ToAbi() const {
    abi_items_.clear();
    for (const NewAttribute& item : items_) abi_items_.push_back(item.ToAbi());
    return {detail::ToAbi(key_),
            kind_,
            static_cast<uint32_t>(ints_.size() + reals_.size()),
            integer_,
            real_,
            detail::ToAbi(string_),
            ints_.empty() ? nullptr : ints_.data(),
            reals_.empty() ? nullptr : reals_.data(),
            detail::ArrayOf(abi_items_)};
  }

 private:
  NewAttribute(std::string_view key, uint32_t kind, std::vector<int64_t> ints,
               std::vector<double> reals)
      : key_(key), kind_(kind), ints_(std::move(ints)), reals_(std::move(reals)) {}

  std::string key_;
  uint32_t kind_;
  int64_t integer_ = 0;
  double real_ = 0;
  std::string string_;
  std::vector<int64_t> ints_;
  std::vector<double> reals_;
  std::vector<NewAttribute> items_;
  mutable std::vector<hlocheck_edit_attribute> abi_items_;
};

// An op with no callees, but for the one that Edit::Outline gives it.
struct NewOp {
  // Every element is `value`.
  static NewOp Constant(std::integral auto value) {
    return {"constant"_op, {}, {NewAttribute::IntLiteral({static_cast<int64_t>(value)})}};
  }
  static NewOp Constant(double value) {
    return {"constant"_op, {}, {NewAttribute::RealLiteral({value})}};
  }

  // For Edit::Outline.
  static NewOp Composite(std::string_view name, std::vector<Value> operands = {},
                         std::vector<NewAttribute> attributes = {}, int32_t version = 0) {
    NewOp op{"composite"_op, std::move(operands), {{"composite_name"_key, name}}};
    if (!attributes.empty()) {
      op.attributes.push_back(
          NewAttribute::Dictionary("composite_attributes"_key, std::move(attributes)));
    }
    if (version != 0) op.attributes.emplace_back("composite_version"_key, version);
    return op;
  }

  Opcode opcode;
  std::vector<Value> operands = {};
  std::vector<NewAttribute> attributes = {};
};

class Edit {
 public:
  static Edit Erase(Op op) { return {HLOCHECK_EDIT_ERASE_OP, op.id()}; }
  static Edit Erase(Computation computation) {
    return {HLOCHECK_EDIT_ERASE_COMPUTATION, computation.id()};
  }
  static Edit ReplaceUses(Value old, Value value) {
    return {HLOCHECK_EDIT_REPLACE_USES, old.id(), 0, value.id()};
  }
  static Edit Replace(Op op, NewOp by) {
    return Edit(HLOCHECK_EDIT_REPLACE_OP, op.id()).With(std::move(by));
  }
  static Edit Replace(Op op, const NewType& type, NewOp by) {
    return Replace(op, std::move(by)).With(type);
  }
  // Inserted(...) names its result.
  static Edit Insert(Op before, const NewType& type, NewOp op) {
    return Edit(HLOCHECK_EDIT_INSERT_OP, before.id()).With(std::move(op)).With(type);
  }
  // These three need ABI 1.1. As templates, the first two take no braces that were meant for a
  // type.
  static Edit Replace(Op op, const std::same_as<std::vector<NewType>> auto& types, NewOp by) {
    return Replace(op, std::move(by)).With(types);
  }
  static Edit Insert(Op before, const std::same_as<std::vector<NewType>> auto& types, NewOp op) {
    return Edit(HLOCHECK_EDIT_INSERT_OP, before.id()).With(std::move(op)).With(types);
  }
  // Moves `ops` to a new computation, and puts a composite, a call or a fusion in their place.
  static Edit Outline(const std::vector<Op>& ops, NewOp caller) {
    Edit edit = Edit(HLOCHECK_EDIT_OUTLINE, kNone).With(std::move(caller));
    for (const Op op : ops) edit.ops_.push_back(op.id());
    return edit;
  }
  static Edit SetOperand(Op op, size_t index, Value value) {
    return {HLOCHECK_EDIT_SET_OPERAND, op.id(), index, value.id()};
  }
  static Edit DropOperand(Op op, size_t index) {
    return {HLOCHECK_EDIT_DROP_OPERAND, op.id(), index};
  }
  static Edit DropResult(Op op, size_t index) {
    return {HLOCHECK_EDIT_DROP_RESULT, op.id(), index};
  }
  static Edit SetType(Op op, const NewType& type, size_t result = 0) {
    return Edit(HLOCHECK_EDIT_SET_TYPE, op.id(), result).With(type);
  }
  static Edit SetAttribute(Op op, NewAttribute attribute) {
    Edit edit(HLOCHECK_EDIT_SET_ATTRIBUTES, op.id());
    edit.attributes_.push_back(std::move(attribute));
    return edit;
  }

  // Result number `n`, from 0, of the finding's Inserts. Only its later edits can use it.
  static Value Inserted(Module module, size_t n = 0) {
    return {module.abi_module(), HLOCHECK_INSERTED(module.abi_module(), n)};
  }

  // Valid until this edit is moved or destroyed.
  [[gnu::cold]] hlocheck_edit ToAbi() const {
    abi_types_.clear();
    for (const NewType& type : types_) abi_types_.push_back(type.ToAbi());
    abi_attributes_.clear();
    for (const NewAttribute& attribute : attributes_) abi_attributes_.push_back(attribute.ToAbi());
    return {kind_,
            target_,
            index_,
            value_,
            opcode_,
            detail::ArrayOf(operands_),
            detail::ArrayOf(abi_types_),
            detail::ArrayOf(abi_attributes_),
            detail::ArrayOf(ops_)};
  }

 private:
  Edit(uint32_t kind, Id target, size_t index = 0, Id value = kNone)
      : kind_(kind), target_(target), index_(static_cast<uint32_t>(index)), value_(value) {}

  Edit With(const NewType& type) && {
    types_.push_back(type);
    return std::move(*this);
  }
  Edit With(const std::vector<NewType>& types) && {
    types_ = types;
    return std::move(*this);
  }
  Edit With(NewOp op) && {
    opcode_ = op.opcode.id();
    for (const Value operand : op.operands) operands_.push_back(operand.id());
    attributes_ = std::move(op.attributes);
    return std::move(*this);
  }

  uint32_t kind_;
  Id target_;
  uint32_t index_;
  Id value_;
  Id opcode_ = kNone;
  std::vector<Id> operands_;
  std::vector<Id> ops_;
  std::vector<NewType> types_;
  std::vector<NewAttribute> attributes_;
  mutable std::vector<hlocheck_edit_type> abi_types_;
  mutable std::vector<hlocheck_edit_attribute> abi_attributes_;
};

}  // namespace hlocheck::sdk

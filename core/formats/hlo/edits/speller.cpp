#include "core/formats/hlo/edits/speller.h"

#include <algorithm>
#include <array>

#include "core/formats/hlo/edits/attribute_text.h"
#include "core/formats/hlo/edits/op_parts.h"
#include "core/formats/hlo/edits/outlined.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/scan.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// They belong to the op's place in the program, and not to what it computes.
constexpr std::array<std::string_view, 5> kInheritedHloAttributes = {
    "control-predecessors", "frontend_attributes", "metadata", "origin", "sharding"};

// Writes a type with layouts only if the text that it takes the place of had them.
std::string InStyleOf(std::string_view old, std::string type) {
  if (old.find('{') != std::string_view::npos) return type;
  std::string bare;
  int depth = 0;
  for (const char letter : type) {
    if (letter == '{') ++depth;
    if (depth == 0) bare += letter;
    if (letter == '}') --depth;
  }
  return bare;
}

class HloSpeller final : public Speller {
 public:
  using Speller::Speller;

  void UpdateOp(OpId op) override {
    const OpChange* change = changes_.ChangeOf(op);
    if (change == nullptr || change->replacement.parts == nullptr) UpdateOperands(op);
    if (change == nullptr) return;
    const ValueId result = module_.ops[op].results.first;
    const Span types = module_.op_sources[op].types;
    if (!types.empty()) {
      if (changes_.Retyping(result) != nullptr) out_.Replace(types, TypeOf(result));
    } else if (change->replacement.parts != nullptr || !change->types.empty()) {
      out_.Insert(module_.op_sources[op].opcode.begin, TypeOf(result) + " ");
    }
    if (change->replacement.parts != nullptr) {
      ReplaceOp(op, change->replacement);
    } else {
      UpdateAttributes(op, change->attributes);
    }
  }

  void UpdateComputation(ComputationId id) override {
    const Computation& computation = module_.computations[id];
    UpdateSignatureParameters(computation);
    const ValueId old_root = module_.Ids(computation.results).front();
    const ValueId root = changes_.Replaced(old_root);
    if (root != old_root) MoveRoot(computation.root, root);
    if (!ChangesType(old_root, root)) return;
    for (const Entry& entry : SignatureItems(computation, key::kResultTypes)) {
      out_.Replace(entry.span, InStyleOf(Slice(text_, entry.span), TypeOf(root)));
    }
  }

  TextLines InsertedOp(ValueId first) override {
    const Insertion& insertion = *changes_.InsertionOf(first);
    const Computation& computation =
        module_.computations[module_.ops[insertion.before].computation];
    const ValueId root = changes_.Replaced(module_.Ids(computation.results).front());
    const std::string sigil(HloSigilOf(module_, insertion.before));
    const auto define = [&](ValueId value, const std::string& expression) {
      return Format("{}{}{} = {} {}", value == root ? "ROOT " : "", sigil, NameOf(value),
                    TypeOf(value), expression);
    };
    const std::vector<NewType>& types = insertion.op.parts->types;
    if (types.size() == 1) return {define(first, MadeOpText(insertion.op, types.front(), sigil))};
    const NewType type{.members = types};
    const std::string tuple = sigil + insertion.tuple_name;
    TextLines lines{Format("{} = {} {}", tuple, NewTypeText(module_, type),
                           MadeOpText(insertion.op, type, sigil))};
    for (uint32_t i = 0; i < types.size(); ++i) {
      lines.push_back(define(first + i, HloElementText(tuple, i)));
    }
    return lines;
  }

  OutlineText Outlined(const OutlineParts& parts, NamePool& names) override {
    return HloOutlineText(module_, parts, names);
  }

 private:
  bool IsImplicit(ValueId value) const {
    return changes_.InsertionOf(value) == nullptr &&
           (module_.ops[module_.values[value].op].flags & HLOCHECK_OP_IMPLICIT) != 0;
  }

  std::string_view NameOf(ValueId value) const {
    if (const Insertion* insertion = changes_.InsertionOf(value)) return insertion->name;
    if (IsImplicit(value)) throw Unspellable{"the name of a nested op, which has none"};
    return module_.Text(module_.value_names[value]);
  }

  bool ChangesType(ValueId old, ValueId value) const {
    if (changes_.InsertionOf(value) != nullptr || changes_.Retyping(value) != nullptr) return true;
    return module_.values[old].type != module_.values[value].type ||
           module_.values[old].layout != module_.values[value].layout;
  }

  // The type that `value` has now, in the file's own words where it has any.
  std::string TypeOf(ValueId value) const {
    if (changes_.InsertionOf(value) != nullptr) return NewTypeText(module_, changes_.TypeOf(value));
    const Value& record = module_.values[value];
    std::string old = HloTypeOf(module_, value);
    const OpChange* change = changes_.Retyping(value);
    if (change == nullptr) return old;
    const bool is_tuple = module_.types[record.type].kind == HLOCHECK_TYPE_TUPLE;
    const std::vector<Span> members =
        is_tuple ? SplitList(old, Inside(Whole(old))) : std::vector<Span>();
    if (!change->types.empty()) {
      const NewType& type = *change->types.begin()->second;
      const size_t member = FindMember(record, type);
      return member < members.size() ? std::string(Slice(old, members[member]))
                                     : NewTypeText(module_, type);
    }
    std::vector<ItemText> kept(members.size());
    for (size_t i = 0; i < members.size(); ++i) {
      if (!change->dropped_results[i]) kept[i] = Slice(old, members[i]);
    }
    Splices splices(old);
    splices.Relist(members, std::move(kept));
    return std::move(splices).Apply();
  }

  size_t FindMember(const Value& tuple, const NewType& type) const {
    if (tuple.layout == kNone) return SIZE_MAX;
    const std::span<const TypeId> types = module_.Ids(module_.types[tuple.type].members);
    const std::span<const LayoutId> layouts = module_.Ids(module_.layouts[tuple.layout].members);
    for (size_t i = 0; i < std::min(types.size(), layouts.size()); ++i) {
      if (types[i] == type.type && layouts[i] == type.layout) return i;
    }
    return SIZE_MAX;
  }

  // An operand is `[shape ][%]name`, or an op written in place.
  std::string OperandText(std::string_view written, ValueId old, ValueId value) const {
    if (value == old && changes_.Retyping(value) == nullptr) return std::string(written);
    if (IsImplicit(old)) return std::string(NameOf(value));
    std::string prefix(written.substr(0, written.size() - NameOf(old).size()));
    if (prefix.size() > 1 && ChangesType(old, value)) {
      prefix = InStyleOf(prefix, TypeOf(value)) + (prefix.ends_with('%') ? " %" : " ");
    }
    return prefix.append(NameOf(value));
  }

  void UpdateOperands(OpId op) {
    const std::span<const ValueId> operands = module_.Ids(module_.ops[op].operands);
    const std::span<const Span> spans = module_.OperandSpans(op);
    std::vector<ItemText> texts(operands.size());
    for (uint32_t i = 0; i < operands.size(); ++i) {
      const ValueId value = changes_.Operand(op, i);
      if (value != kNone) texts[i] = OperandText(module_.Text(spans[i]), operands[i], value);
    }
    out_.Relist(spans, std::move(texts));
  }

  // Calls `edit` with the name and span of each attribute, and erases those that it gives false
  // for.
  template <class Editor>
  void EditAttributes(OpId op, Editor edit) {
    uint32_t previous = HloParenthesesOf(module_, op).end;
    for (const Span item : HloAttributeItems(module_, op)) {
      if (!edit(ItemName(Slice(text_, item)), item)) out_.Erase({previous, item.end});
      previous = item.end;
    }
  }

  void UpdateAttributes(OpId id, const NewAttributes& attributes) {
    if (attributes.empty()) return;
    const Op& op = module_.ops[id];
    if (const ItemText argument =
            HloArgumentText(module_, op.opcode, attributes, changes_.TypeOf(op.results.first))) {
      out_.Replace(Inside(HloParenthesesOf(module_, id)), *argument);
    }
    auto texts = HloAttributeTexts(module_, op.opcode, attributes, op.attributes);
    EditAttributes(id, [&](std::string_view name, Span item) {
      const auto set = texts.extract(name);
      if (set.empty()) return true;
      const ItemText& text = set.mapped();
      if (text) out_.Replace(item, *text);
      return text.has_value();
    });
    for (const auto& [name, text] : texts) {
      if (text) out_.Insert(module_.op_sources[id].whole.end, ", " + *text);
    }
  }

  // `opcode(operands), attributes`
  std::string MadeOpText(const MadeOp& op, const NewType& type, std::string_view sigil) const {
    const NewParts& parts = *op.parts;
    const NewAttributes attributes = op.attributes();
    std::string inside = HloArgumentText(module_, parts.opcode, attributes, type).value_or("");
    for (const ValueId operand : op.operands) {
      inside += Format("{}{}{}", inside.empty() ? "" : ", ", sigil, NameOf(operand));
    }
    std::string text = Format("{}({})", Opcodes()[parts.opcode].name, inside);
    for (const auto& [name, item] : HloAttributeTexts(module_, parts.opcode, attributes, {})) {
      if (item) text += ", " + *item;
    }
    return text;
  }

  void ReplaceOp(OpId op, const MadeOp& made) {
    out_.Replace(
        {module_.op_sources[op].opcode.begin, HloParenthesesOf(module_, op).end},
        MadeOpText(made, changes_.TypeOf(module_.ops[op].results.first), HloSigilOf(module_, op)));
    const NewAttributes own = made.attributes();
    EditAttributes(op, [&](std::string_view name, Span /*item*/) {
      return std::ranges::count(kInheritedHloAttributes, name) != 0 && !own.contains(name);
    });
  }

  std::span<const Entry> SignatureItems(const Computation& computation, KeyId key) const {
    const Attribute* list = module_.FindAttribute(computation.attributes, key);
    return module_.Entries(list != nullptr ? list->items : Range{});
  }

  void UpdateSignatureParameters(const Computation& computation) {
    const std::span<const ValueId> parameters = module_.Ids(computation.parameters);
    const std::span<const Entry> items = SignatureItems(computation, key::kParameterTypes);
    const auto is_erased = [&](ValueId value) {
      return changes_.IsErased(module_.values[value].op);
    };
    const auto is_changed = [&](ValueId value) {
      return is_erased(value) || changes_.Retyping(value);
    };
    if (items.size() != parameters.size() || std::ranges::none_of(parameters, is_changed)) return;
    std::vector<Span> spans;
    std::vector<ItemText> texts(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
      const std::string_view old = Slice(text_, spans.emplace_back(items[i].span));
      if (!is_changed(parameters[i])) {
        texts[i] = old;
      } else if (!is_erased(parameters[i])) {
        texts[i] =
            Format("{}: {}", old.substr(0, old.find(':')), InStyleOf(old, TypeOf(parameters[i])));
      }
    }
    out_.Relist(spans, std::move(texts));
  }

  void MoveRoot(OpId old, ValueId root) {
    const uint32_t begin = module_.op_sources[old].whole.begin;
    const uint32_t name = NameWithSigil(module_, module_.ops[old].results.first).begin;
    if (!changes_.IsErased(old)) out_.Erase({begin, name});
    if (changes_.InsertionOf(root) != nullptr) return;
    if (IsImplicit(root)) throw Unspellable{"a nested op as the root"};
    out_.Insert(module_.op_sources[module_.values[root].op].whole.begin, "ROOT ");
  }
};

}  // namespace

std::unique_ptr<Speller> MakeHloSpeller(const Module& module, const Changes& changes,
                                        Splices& out) {
  return std::make_unique<HloSpeller>(module, changes, out);
}

}  // namespace hlocheck

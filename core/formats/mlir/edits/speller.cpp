#include "core/formats/mlir/edits/speller.h"

#include <algorithm>
#include <array>

#include "core/formats/mlir/edits/op_parts.h"
#include "core/formats/mlir/edits/op_text.h"
#include "core/formats/mlir/edits/outlined.h"
#include "core/ir/vocabulary.h"
#include "core/rewrite/literal_text.h"
#include "core/rewrite/scan.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// They belong to the op's place in the program, and not to what it computes.
constexpr std::array<std::string_view, 3> kInheritedMlirAttributes = {
    "mhlo.frontend_attributes", "mhlo.sharding", "sdy.sharding"};

class MlirSpeller final : public Speller {
 public:
  using Speller::Speller;

  void UpdateOp(OpId op) override {
    const OpChange* change = changes_.ChangeOf(op);
    if (change != nullptr && change->replacement.parts != nullptr) {
      return ReplaceOp(op, change->replacement);
    }
    const bool has_new_types = UpdateOperands(op);
    if (!has_new_types && change == nullptr) return;
    const MlirOpParts parts(module_, op);
    if (change != nullptr) UpdateAttributes(op, parts, change->attributes);
    if (change != nullptr && !change->dropped_results.empty()) UpdateResultNames(op, parts);
    if (has_new_types || (change != nullptr && change->retypes())) UpdateSignature(op, parts);
  }

  // A function's signature repeats the types of what it returns.
  void UpdateComputation(ComputationId id) override {
    const Computation& function = module_.computations[id];
    const OpId root = function.root;
    if (function.owner != kNone || root == kNone || module_.ops[root].opcode != opcode::kReturn ||
        changes_.IsErased(root)) {
      return;
    }
    const uint32_t count = module_.ops[root].operands.count;
    uint32_t same = 0;
    while (same < count && !ChangesOperandType(root, same)) ++same;
    if (same == count) return;
    const MlirFunctionResults results(module_, id);
    if (results.items.size() != count) throw Unspellable{"a function type that is an alias"};
    std::vector<ItemText> items(count);
    std::vector<ItemText> attributes(results.attributes.size());
    for (uint32_t i = 0; i < count; ++i) {
      const ValueId value = changes_.Operand(root, i);
      if (value == kNone) continue;
      const Span item = results.items[i];
      const Span type = LeadingMlirType(text_, item);
      items[i] = (ChangesOperandType(root, i) ? TypeOf(value) : std::string(Slice(text_, type)))
                     .append(Slice(text_, {type.end, item.end}));
      if (i < attributes.size()) attributes[i] = Slice(text_, results.attributes[i]);
    }
    if (!results.has_parentheses && !items.front()) items.front() = "()";
    out_.Relist(results.items, std::move(items));
    out_.Relist(results.attributes, std::move(attributes));
  }

  TextLines InsertedOp(ValueId first) override {
    const Insertion& insertion = *changes_.InsertionOf(first);
    const Range results{first, static_cast<uint32_t>(insertion.op.parts->types.size())};
    std::vector<std::string> names(results.count);
    for (uint32_t i = 0; i < results.count; ++i) names[i] = NameOf(first + i);
    return {Format("{} = {}", CommaList(names),
                   MakeOp(insertion.op, results).Text(IsInGenericText(module_, insertion.before)))};
  }

  OutlineText Outlined(const OutlineParts& parts, NamePool& /*names*/) override {
    return MlirOutlineText(module_, parts);
  }

 private:
  // How many of these results of one op are left.
  uint32_t CountKept(Span values) const {
    const OpChange* change = values.empty() ? nullptr : changes_.Retyping(values.begin);
    if (change == nullptr || change->dropped_results.empty()) return values.size();
    const auto first = change->dropped_results.begin() + changes_.ResultIndex(values.begin);
    return static_cast<uint32_t>(std::count(first, first + values.size(), false));
  }

  std::string NameOf(ValueId value) const {
    if (const Insertion* insertion = changes_.InsertionOf(value)) return "%" + insertion->name;
    const std::string_view name = module_.Text(module_.value_names[value]);
    if (name.empty()) throw Unspellable{"the name of a result that has none"};
    const Span group = NameGroupOf(module_, value);
    return CountKept(group) == 1 ? Format("%{}", name)
                                 : Format("%{}#{}", name, CountKept({group.begin, value}));
  }

  std::string TypeOf(ValueId value) const { return NewTypeText(module_, changes_.TypeOf(value)); }

  bool ChangesOperandType(OpId op, uint32_t index) const {
    const ValueId value = changes_.Operand(op, index);
    const TypeId old = module_.values[module_.Ids(module_.ops[op].operands)[index]].type;
    return value == kNone ||
           (changes_.TypeOf(value).type != old && TypeOf(value) != NewTypeText(module_, {old}));
  }

  // True if the op's operands have other types now.
  bool UpdateOperands(OpId op) {
    const std::span<const ValueId> operands = module_.Ids(module_.ops[op].operands);
    const std::span<const Span> spans = module_.OperandSpans(op);
    std::vector<ItemText> texts(operands.size());
    bool has_new_types = false;
    for (uint32_t i = 0; i < operands.size(); ++i) {
      has_new_types |= ChangesOperandType(op, i);
      const ValueId value = changes_.Operand(op, i);
      if (value == kNone) continue;
      const bool is_same = value == operands[i] && changes_.Retyping(value) == nullptr;
      texts[i] = is_same ? std::string(Slice(text_, spans[i])) : NameOf(value);
    }
    if (std::ranges::count(texts, ItemText()) == 0) {
      for (size_t i = 0; i < texts.size(); ++i) out_.Replace(spans[i], texts[i].value_or(""));
    } else if (std::ranges::is_sorted(spans, {}, &Span::begin)) {
      out_.Relist(spans, std::move(texts));
    } else {
      throw Unspellable{Format("a `{}` with fewer operands", module_.OpSpelling(op))};
    }
    return has_new_types;
  }

  void UpdateResultNames(OpId op, const MlirOpParts& parts) {
    if (parts.results.empty()) return;
    const Range results = module_.ops[op].results;
    std::vector<std::string> groups;
    for (ValueId value = results.first; value < results.first + results.count;) {
      const Span group = NameGroupOf(module_, value);
      const std::string_view name = module_.Text(module_.value_names[value]);
      if (const uint32_t kept = CountKept(group); kept != 0) {
        groups.push_back(kept == 1 ? Format("%{}", name) : Format("%{}:{}", name, kept));
      }
      value = group.end;
    }
    out_.Replace(parts.results, groups.empty() ? "" : CommaList(groups) + " = ");
  }

  void UpdateSignature(OpId id, const MlirOpParts& parts) {
    const Op& op = module_.ops[id];
    MlirSignature signature;
    for (uint32_t i = 0; i < op.operands.count; ++i) {
      const ValueId value = changes_.Operand(id, i);
      if (value != kNone) signature.operands.push_back(TypeOf(value));
    }
    for (ValueId value = op.results.first; value < op.results.first + op.results.count; ++value) {
      if (CountKept({value, value + 1}) != 0) signature.results.push_back(TypeOf(value));
    }
    const std::string text = signature.Text(parts.SignatureLayout());
    if (!text.empty()) return out_.Replace(parts.signature, text);
    // With no operands left, the blanks before them go too.
    const uint32_t name_end = module_.op_sources[id].opcode.end;
    out_.Erase({std::max(name_end, parts.dictionary.end), parts.signature.end});
  }

  // An attribute that the custom form has outside its dictionary.
  void UpdateInForm(OpId op, const MlirAttribute& attribute) {
    const ItemText& custom = attribute.custom;
    if (!custom) {
      throw Unspellable{
          Format("`{}` in the custom form of `{}`", attribute.name, module_.OpSpelling(op))};
    }
    // The word before an `=` stays, unless the new text has its own.
    const Span equals = FindPiece(text_, attribute.old, '=');
    const bool keeps_word = !equals.empty() && FindPiece(*custom, Whole(*custom), '=').empty();
    const Span value = NextPiece(text_, {equals.end, attribute.old.end});
    out_.Replace({keeps_word ? value.begin : attribute.old.begin, attribute.old.end}, *custom);
  }

  void UpdateAttributes(OpId id, const MlirOpParts& parts, const NewAttributes& attributes) {
    if (attributes.empty()) return;
    const Op& op = module_.ops[id];
    if (parts.SignatureLayout().empty()) {
      throw Unspellable{Format("attributes in the custom form of `{}`", module_.OpSpelling(id))};
    }
    const NewType type = op.results.count != 0 ? changes_.TypeOf(op.results.first) : NewType{};
    std::array<std::vector<MlirAttribute>, 2> lists;
    auto& [properties, dictionary] = lists;
    for (MlirAttribute& attribute :
         MlirAttributeTexts(module_, parts.info, attributes, op.attributes, type)) {
      if (!FindMlirAttribute(text_, parts.dictionary, attribute.name).empty()) {
        dictionary.push_back(std::move(attribute));
      } else if (!parts.is_generic && !attribute.old.empty()) {
        UpdateInForm(id, attribute);
      } else {
        const bool is_property =
            !parts.properties.empty() &&
            (attribute.is_inherent ||
             !FindMlirAttribute(text_, parts.properties, attribute.name).empty());
        (is_property ? properties : dictionary).push_back(std::move(attribute));
      }
    }
    UpdateDictionary(parts.properties, properties);
    UpdateDictionary(parts.dictionary, dictionary);
  }

  void UpdateDictionary(Span braces, std::span<const MlirAttribute> attributes) {
    const std::vector<Span> items =
        braces.empty() ? std::vector<Span>() : SplitList(text_, Inside(braces));
    std::vector<ItemText> texts;
    texts.reserve(items.size());
    for (const Span item : items) texts.emplace_back(Slice(text_, item));
    std::vector<std::string> added;
    for (const MlirAttribute& attribute : attributes) {
      const auto old = std::ranges::find(items, FindMlirAttribute(text_, braces, attribute.name));
      if (old != items.end()) {
        texts[old - items.begin()] = attribute.item;
      } else if (const ItemText& item = attribute.item) {
        added.push_back(*item);
      }
    }
    const bool keeps_any = std::ranges::any_of(texts, &ItemText::has_value);
    out_.Relist(items, std::move(texts));
    if (added.empty()) return;
    if (braces.empty()) return out_.Insert(braces.begin, Format(" {{{}}}", CommaList(added)));
    out_.Insert(items.empty() ? braces.begin + 1 : items.back().end,
                (keeps_any ? ", " : "") + CommaList(added));
  }

  NewMlirOp MakeOp(const MadeOp& made, Range results) const {
    NewMlirOp op{MlirOpFor(made.parts->opcode)};
    for (const ValueId operand : made.operands) {
      op.operands.push_back(NameOf(operand));
      op.signature.operands.push_back(TypeOf(operand));
    }
    for (uint32_t i = 0; i < results.count; ++i) {
      op.signature.results.push_back(TypeOf(results.first + i));
    }
    op.attributes = MlirAttributeTexts(module_, &op.info, made.attributes(), {},
                                       changes_.TypeOf(results.first));
    return op;
  }

  void ReplaceOp(OpId id, const MadeOp& made) {
    NewMlirOp op = MakeOp(made, module_.ops[id].results);
    op.Inherit(module_, id, kInheritedMlirAttributes);
    out_.Replace(MlirOpParts(module_, id).rest, op.Text(IsInGenericText(module_, id)));
  }
};

}  // namespace

std::unique_ptr<Speller> MakeMlirSpeller(const Module& module, const Changes& changes,
                                         Splices& out) {
  return std::make_unique<MlirSpeller>(module, changes, out);
}

}  // namespace hlocheck

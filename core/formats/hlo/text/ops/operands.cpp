#include <optional>

#include "core/formats/hlo/text/landmarks.h"
#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/ir/type_text.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

constexpr size_t kMostMembersShown = 8;

}  // namespace

[[gnu::flatten]] void CodeReader::ReadOperands(Draft& draft) {
  in_.Expect('(');
  if (in_.Eat(')')) return;
  const SpellingTable& names = scope_->names;
  do {
    // Nearly every operand is just a name that has been defined. Finding it shows that it is one.
    const char* name = in_.at() + (in_.Peek() == '%' ? 1 : 0);
    const char* end = FindNearby<',', ')'>(name);
    const ValueId value = end == nullptr ? kNone : names.Find({in_.Offset(name), in_.Offset(end)});
    if (value == kNone) {
      ReadOperand(draft);
      continue;
    }
    draft.operands.push_back(value);
    draft.operand_spans.push_back({in_.offset(), in_.Offset(end)});
    if (*end == ')') return in_.MoveTo(end + 1);
    in_.MoveTo(end);
  } while (in_.Eat(','));
  in_.ExpectListEnd(')');
}

void CodeReader::ReadOperand(Draft& draft) {
  const Scanner start = in_;
  const uint32_t begin = in_.offset();
  const auto add = [&](ValueId value) {
    draft.operands.push_back(value);
    draft.operand_spans.push_back(in_.From(begin));
  };
  Span name = in_.EatName();
  std::optional<Shape> written;
  Span written_span;
  if (name.empty() || (in_.Peek() != ',' && in_.Peek() != ')' && in_.Peek() != '#')) {
    // It is more than a name.
    static_cast<Scanner&>(in_) = start;
    if (AtOp(in_)) in_.Unexpected("an operand");
    if (AtShape(in_)) {
      written = shapes_.Read(ShapeUse::kRepeats);
      written_span = in_.From(begin);
    }
    const bool may_be_opcode = in_.Peek() != '%';
    name = in_.EatName();
    if (may_be_opcode && !name.empty() && in_.Peek() == '(') {
      static_cast<Scanner&>(in_) = start;
      if (written && written->type == kUnknownType) throw Abandoned{};
      return add(ReadNestedOp());
    }
  }

  ValueId value = scope_->names.Find(name);
  if (!name.empty() && in_.Peek() == '#') {
    value = ReadTupleIndices(begin, name, value);
  } else if (value == kNone && written && scope_->invents_parameters) {
    value = AddParameter(*written, name.empty() ? written_span : name,
                         {in_.From(begin), {}, written_span});
    if (!name.empty()) scope_->names.Add(value);
  } else if (name.empty()) {
    if (in_.Peek() != ',' && in_.Peek() != ')') in_.Unexpected("the name of an operand");
    in_.Report(ReaderRule::kIgnoredOperand, {in_.offset(), in_.offset() + 1},
               "no operand is named before this, so XLA leaves the place out")
        .help = "name the operand, or remove the comma";
    return;
  }
  if (value == kNone) {
    draft.unresolved.push_back(
        {Reference::kOperand, name, static_cast<uint32_t>(draft.operands.size())});
  }

  add(value);
  if (written) CheckWrittenShape(draft, *written, written_span, value);
}

// XLA's parser does not count the operands of these two.
void CodeReader::DropExtraOperands(Draft& draft) {
  if (draft.opcode != opcode::kDot && draft.opcode != opcode::kRngBitGenerator) return;
  const size_t count = Opcodes()[draft.opcode].operand_count;
  if (draft.operands.size() <= count || !draft.unresolved.empty()) return;
  in_.Report(ReaderRule::kIgnoredOperand, draft.operand_spans[count],
             Format("{} has {} operands, but XLA keeps only the first {}",
                    in_.Quote(draft.source.opcode), draft.operands.size(), count));
  draft.operands.resize(count);
  draft.operand_spans.resize(count);
  // The text still reads them.
  Flag(HLOCHECK_COMPUTATION_INCOMPLETE);
}

// `negate(x)` in `add(negate(x), y)`.
ValueId CodeReader::ReadNestedOp() {
  const Nesting nesting(*this);
  Draft draft;
  draft.flags = HLOCHECK_OP_IMPLICIT;
  draft.source.whole.begin = in_.offset();
  ReadExpression(draft, false);
  draft.name = draft.source.opcode;
  return Commit(draft);
}

// `#1#0` after the name of a tuple, which is a get-tuple-element for each index.
ValueId CodeReader::ReadTupleIndices(uint32_t begin, Span name, ValueId tuple) {
  while (in_.Eat('#')) {
    const uint32_t index_begin = in_.offset();
    const int64_t index = in_.ExpectInt();
    if (tuple == kNone) continue;
    const Shape whole{module_.values[tuple].type, module_.values[tuple].layout};
    const Type& type = module_.types[whole.type];
    if (whole.type != kUnknownType && static_cast<uint64_t>(index) >= type.members.count) {
      in_.Fail(
          ReaderRule::kOperandShape, in_.From(begin),
          Format("{} is `{}`, which has no element {}", in_.Quote({name.begin, index_begin - 1}),
                 TypeText(module_, whole.type, kNone, kMostMembersShown), index));
    }
    Draft element{in_.From(name.begin),
                  opcode::kGetTupleElement,
                  kNone,
                  HLOCHECK_OP_IMPLICIT,
                  whole.type == kUnknownType ? Shape{} : MemberOf(module_, whole, index),
                  {in_.From(begin)},
                  {tuple},
                  {name}};
    element.attributes.entries.push_back(
        in_.EntryFrom(index_begin, builder_.AddInt(index), key::kIndex));
    tuple = Commit(element);
  }
  return tuple;
}

ValueId CodeReader::AddParameter(Shape shape, Span name, const OpSource& source) {
  Draft draft{name, opcode::kParameter, kNone, HLOCHECK_OP_IMPLICIT, shape, source};
  draft.attributes.entries.push_back(
      {key::kParameterNumber, builder_.AddInt(std::ssize(scope_->parameters)), source.whole});
  return Commit(draft);
}

void CodeReader::CheckWrittenShape(Draft& draft, Shape written, Span span, ValueId value) {
  if (value == kNone || AreCompatible(module_, written.type, module_.values[value].type)) return;
  draft.flags |= HLOCHECK_OP_MALFORMED;
  // If the declaration is what is wrong, every use disagrees with it.
  if ((module_.ops[value].flags & HLOCHECK_OP_MALFORMED) != 0 ||
      !disputed_values_.insert(value).second)
    return;
  const auto spell = [&](TypeId type) { return TypeText(module_, type, kNone, kMostMembersShown); };
  const Span name = module_.value_names[value];
  const Span declared = module_.op_sources[value].types;
  const bool is_replaced =
      module_.FindEntry(module_.ops[value].attributes, key::kWrittenType) != nullptr;
  in_.Report(ReaderRule::kOperandShape, span,
             Format("{} is written as `{}` here, but is `{}`", in_.Quote(name), spell(written.type),
                    spell(module_.values[value].type)))
      .notes.push_back({declared.empty() ? name : declared,
                        is_replaced ? "XLA ignores this declaration" : "declared here"});
}

}  // namespace hlocheck::hlo

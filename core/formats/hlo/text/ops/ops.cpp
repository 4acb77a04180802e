#include <algorithm>
#include <array>

#include "core/formats/hlo/text/landmarks.h"
#include "core/formats/hlo/text/literals.h"
#include "core/formats/hlo/text/names.h"
#include "core/formats/hlo/text/ops/code_reader.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Recovery goes back to the start of the op; without a bound, that could be quadratic.
constexpr size_t kMostTimesRead = 16;

// These have no `-start` shorthand: they are asynchronous already, or have no operand list.
bool CanBeWrapped(Id opcode) {
  if (!IsHloOpcode(opcode)) return false;
  constexpr std::array<Id, 11> kRefused{
      opcode::kAllGather,  opcode::kAllReduce,   opcode::kAsyncDone,
      opcode::kAsyncStart, opcode::kAsyncUpdate, opcode::kCollectivePermute,
      opcode::kConstant,   opcode::kCopy,        opcode::kParameter,
      opcode::kRecv,       opcode::kSend};
  return std::ranges::count(kRefused, opcode) == 0;
}

// The shape and opcode that come next, up to the `(`, if they are written as XLA prints an array's.
[[gnu::always_inline]] inline Span GuessHeadSpelling(const Scanner& in) {
  const char* space = in.Peek() == '(' ? nullptr : FindNearby<' '>(in.at());
  const char* open = space == nullptr ? nullptr : FindNearby<'('>(space);
  if (open == nullptr) return {};
  return {in.offset(), in.Offset(open)};
}

}  // namespace

// Gives false if the op had to be given up.
bool CodeReader::ReadStatement() {
  const size_t first_finding = module_.findings.size();
  const size_t first_op = module_.ops.size();
  const uint32_t begin = in_.offset();
  Draft& draft = scope_->draft;
  draft.Clear();
  draft.source.whole.begin = begin;
  const bool is_root = in_.EatWord("ROOT");
  bool is_whole = true;
  try {
    if (!ReadUsualName(draft)) ReadDefinedName(draft);
    ReadExpression(draft, true);
    if (draft.name.empty()) draft.name = draft.source.opcode;
  } catch (const Abandoned&) {
    is_whole = false;
    if (draft.source.opcode.empty() ||
        (draft.opcode == opcode::kParameter && draft.attributes.entries.empty())) {
      Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE);
    }
    Flag(HLOCHECK_COMPUTATION_INCOMPLETE);
    draft.flags |= HLOCHECK_OP_MALFORMED;
    Recover(begin);
    if (draft.name.empty()) return false;
  }
  const OpId op = Commit(draft);
  Define(op, is_root);
  if (module_.findings.size() != first_finding) {
    ClaimFindings(first_finding, op);
  } else if (op == first_op) {
    repeats_.Offer(draft, op);
  }
  return is_whole;
}

// `%add.12 =`, spaced just so. Gives false, and stays, at anything else.
[[gnu::always_inline]] inline bool CodeReader::ReadUsualName(Draft& draft) {
  const Span name = in_.PeekName();
  if (name.empty() || in_.ByteAt(name.end) != ' ' || in_.ByteAt(name.end + 1) != '=' ||
      !IsUsualName(in_.Text(name))) {
    return false;
  }
  draft.name = name;
  in_.Seek(name.end + 2);
  return true;
}

void CodeReader::ReadDefinedName(Draft& draft) {
  if (scope_->invents_parameters && AtShape(in_)) return;
  const Scanner start = in_;
  const Span name = in_.EatName();
  if (name.empty() || (in_.Peek() != '=' && (!AtShape(in_) || AtComputation(start)))) {
    const bool ends_body = AtComputation(start);
    if (name.empty() || ends_body || in_.AtLineStart()) {
      static_cast<Scanner&>(in_) = start;
      in_.Unexpected(ends_body ? "`}` to end the computation" : "an op or `}`");
    }
    in_.Expect('=');
  }
  draft.name = name;
  const bool has_percent = start.Peek() == '%';
  if (const char* fault = FindNameFault(in_.Text(name), has_percent)) {
    in_.Report(ReaderRule::kName, name,
               Format("{} {}, so it cannot name an op", in_.Quote(name), fault));
  }
  if (!has_percent && in_.offset() == name.end) {
    in_.Report(ReaderRule::kUnexpected, name,
               Format("{} needs a space before its `=`, or `%` before it", in_.Quote(name)));
  }
  if (!in_.Eat('=')) in_.ReportUnexpected("`=`");
}

void CodeReader::ReadExpression(Draft& draft, bool takes_attributes) {
  ReadHead(draft);
  if (draft.opcode == opcode::kParameter || draft.opcode == opcode::kConstant) {
    ReadArguments(draft);
  } else {
    ReadOperands(draft);
  }
  if (std::ssize(draft.operands) != Opcodes()[draft.opcode].operand_count ||
      draft.wrapped != kNone) {
    DropExtraOperands(draft);
    CheckOperandCount(builder_, draft);
  }
  const AttributeOwner owner = OwnerOf(draft);
  if (takes_attributes) attributes_.Read(owner, draft.attributes);
  attributes_.CheckRequired(owner, draft.attributes);
  if (!draft.attributes.is_reliable) draft.flags |= HLOCHECK_OP_MALFORMED;
  if (draft.attributes.callees.size() > 1) {
    std::ranges::stable_sort(draft.attributes.callees, {}, &Callee::row);
  }
  if (draft.attributes.seen.Has(RowOf("slice_sizes:permute"))) CheckInPlacePermute(builder_, draft);
  if (draft.source.types.empty()) {
    draft.shape = omitted_shapes_.Infer(draft);
  } else if (IgnoresWrittenShape(draft.opcode)) {
    omitted_shapes_.Impose(draft);
  }

  if (draft.opcode == opcode::kCall) ExpandComposite(builder_, draft);
  if (draft.opcode == opcode::kAsyncStart && draft.wrapped != kNone) ExpandAsyncStart(draft);
  if (draft.opcode == opcode::kAsyncUpdate || draft.opcode == opcode::kAsyncDone) {
    CheckAgainstStart(draft);
  }
}

// The shape, if there is one, and the opcode.
[[gnu::always_inline]] inline void CodeReader::ReadHead(Draft& draft) {
  const Span guess = GuessHeadSpelling(in_);
  const Head* head = heads_.Find(guess);
  if (head == nullptr) return ReadNewHead(guess, draft);
  draft.shape = head->shape;
  draft.opcode = head->opcode;
  draft.source.types = {guess.begin, guess.begin + head->shape_size};
  draft.source.opcode = {guess.end - head->opcode_size, guess.end};
  in_.Seek(guess.end);
}

void CodeReader::ReadNewHead(Span guess, Draft& draft) {
  const size_t finding_count = module_.findings.size();
  OpSource& source = draft.source;
  if (AtShape(in_)) {
    const uint32_t begin = in_.offset();
    draft.shape = shapes_.Read(ShapeUse::kDeclares);
    source.types = in_.From(begin);
  }
  ReadOpcode(draft);
  if (source.opcode.end == guess.end && draft.shape.type != kUnknownType &&
      draft.wrapped == kNone && module_.findings.size() == finding_count) {
    heads_.Add(guess, {draft.shape, source.types.size(), source.opcode.size(), draft.opcode});
  }
}

void CodeReader::ReadOpcode(Draft& draft) {
  const Span word = in_.PeekWord();
  const std::string_view name = in_.Text(word);
  const Id known = FindOpcode(name);
  if (known == kNone && (word.empty() || in_.After(word.size()).Peek() != '(')) {
    in_.Unexpected(draft.source.types.empty() ? "a shape, such as `f32[2,3]`" : "an opcode");
  }
  in_.Seek(word.end);
  draft.source.opcode = word;
  if (IsHloOpcode(known)) {
    draft.opcode = static_cast<uint16_t>(known);
    return;
  }
  constexpr std::pair<std::string_view, uint16_t> kSuffixes[] = {{"-start", opcode::kAsyncStart},
                                                                 {"-update", opcode::kAsyncUpdate},
                                                                 {"-done", opcode::kAsyncDone}};
  for (const auto& [suffix, opcode] : kSuffixes) {
    if (!name.ends_with(suffix)) continue;
    const Id wrapped = FindOpcode(name.substr(0, name.size() - suffix.size()));
    if (!CanBeWrapped(wrapped)) break;
    draft.opcode = opcode;
    draft.wrapped = wrapped;
    return;
  }
  std::vector<std::string_view> names;
  for (Id id = 0; id < opcode::kCount; ++id) {
    if (IsHloOpcode(id)) names.push_back(Opcodes()[id].name);
  }
  const std::string_view meant =
      in_.Suggest(in_.ReportUnknown(ReaderRule::kUnknownOpcode, word,
                                    Format("unknown opcode {}", in_.Quote(word))),
                  names);
  // The arguments of these are no operands, so reading on would only find more of the same mistake.
  if (meant == "parameter" || meant == "constant") module_.findings.back().unknown_name.clear();
  if (meant == "parameter") Flag(HLOCHECK_COMPUTATION_BAD_SIGNATURE);
  if (meant == "parameter" || meant == "constant") throw Abandoned{};
}

// Of a parameter or a constant.
void CodeReader::ReadArguments(Draft& draft) {
  in_.Expect('(');
  const uint32_t begin = in_.offset();
  if (draft.opcode == opcode::kParameter) {
    if (!IsDigit(in_.Peek())) in_.Unexpected("the parameter's number, 0 or more");
    const AttributeId number = builder_.AddInt(in_.ExpectInt());
    draft.attributes.entries.push_back(in_.EntryFrom(begin, number, key::kParameterNumber));
  } else {
    if (draft.source.types.empty()) omitted_shapes_.Infer(draft);
    const AttributeId literal = ReadLiteral(in_, draft.shape.type);
    draft.attributes.entries.push_back(in_.EntryFrom(begin, literal, key::kLiteral));
  }
  in_.Expect(')');
}

[[gnu::always_inline]] inline AttributeOwner CodeReader::OwnerOf(const Draft& draft) const {
  constexpr AttributeRules kCalls = RulesOf("calls");
  constexpr AttributeRules kDimensions = RulesOf("dimensions");
  constexpr AttributeRules kTwoBranches = RulesOf("true_computation false_computation");
  constexpr AttributeRules kManyBranches = RulesOf("branch_computations");
  AttributeOwner owner{draft.source.opcode, RulesOfOpcode(draft.opcode),
                       draft.opcode == opcode::kOpaque};
  AttributeRules& rules = owner.rules;
  Id opcode = draft.opcode;
  if (draft.wrapped != kNone) {
    rules = {rules.allowed - kCalls.allowed, {}};
    if (opcode == opcode::kAsyncStart) opcode = draft.wrapped;
    rules = rules | (opcode == draft.wrapped ? RulesOfOpcode(opcode) : AttributeRules{});
  }
  if (opcode != opcode::kBroadcast && opcode != opcode::kConditional) return owner;

  // What these two need depends on their first operand.
  if (draft.operands.empty() || draft.operands[0] == kNone) return owner;
  const Type& first = module_.types[module_.values[draft.operands[0]].type];
  const bool is_scalar = first.kind == HLOCHECK_TYPE_ARRAY && first.dims.count == 0;
  if (opcode == opcode::kBroadcast) {
    if (!is_scalar && first.kind != HLOCHECK_TYPE_UNKNOWN) rules = rules | kDimensions;
  } else if (is_scalar && first.element == element::kPred) {
    rules = {rules.allowed - kManyBranches.allowed, kTwoBranches.required};
  } else if (is_scalar && first.element == element::kS32) {
    rules = {rules.allowed - kTwoBranches.allowed, kManyBranches.required};
  }
  return owner;
}

void CodeReader::Recover(uint32_t begin) {
  bytes_read_again_ += in_.offset() - begin;
  if (bytes_read_again_ <= kMostTimesRead * module_.input.bytes().size()) in_.Seek(begin);
  if (!AtComputation(in_) || scope_->invents_parameters) SkipOp(in_, depth_ != 0);
}

}  // namespace hlocheck::hlo

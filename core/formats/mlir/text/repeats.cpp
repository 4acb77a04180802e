#include "core/formats/mlir/text/repeats.h"

#include <algorithm>
#include <cstring>

namespace hlocheck::stablehlo {
namespace {

enum Hole : uint32_t { kValueHole = 1, kResultsHole };

constexpr std::string_view kBeforeLocationName = " loc(";

// Whether the token at `at` cannot go on with an op that has ended in a type, as `loc` can.
[[gnu::always_inline]] inline bool EndsOp(const char* at) {
  return *at == '%' || *at == '}' || *at == '"' || (Is(*at, kStartsWord) && *at != 'l');
}

}  // namespace

Repeats::Repeats(Parser& in, Values& values, TermReader& terms)
    : in_(in),
      module_(in.module()),
      assembler_(in.assembler()),
      values_(values),
      terms_(terms),
      precedents_(module_.input.bytes().size()) {}

// `%name = `, `%name:2 = ` or nothing.
[[gnu::always_inline]] inline const char* Repeats::ScanResults(const char* at) {
  line_.whole.begin = in_.Offset(at);
  line_.result_count = 0;
  if (*at != '%') return *at == '"' || Is(*at, kStartsWord) ? at : nullptr;
  const char* end = NameEnd(at);
  if (end == at + 1) return nullptr;
  line_.name = {in_.Offset(at + 1), in_.Offset(end)};
  line_.result_count = 1;
  if (*end == ':') {
    line_.result_count = 0;  // Unless it is a number that fits.
    end = std::from_chars(end + 1, in_.end(), line_.result_count).ptr;
    if (line_.result_count == 0) return nullptr;
  }
  return end[0] == ' ' && end[1] == '=' && end[2] == ' ' ? end + 3 : nullptr;
}

// Up to the line's end, or to its location.
[[gnu::always_inline]] inline const char* Repeats::ScanText(const char* at, Pattern& pattern) {
  line_.text.begin = in_.Offset(at);
  const char* first_location = at + kBeforeLocationName.size();
  while (true) {
    at = pattern.AddText(
        at, [](const char* from) { return (ChunkAt(from) == '%') | (ChunkAt(from) == '#'); },
        [&](const char* stop) {
          constexpr size_t kSize = kBeforeLocationName.size();
          return *stop == '%' ||
                 (stop >= first_location &&
                  std::memcmp(stop - kSize, kBeforeLocationName.data(), kSize) == 0);
        });
    if (at == nullptr || *at != '%') break;
    const Use use = ScanUse(in_, at);
    const ValueId value = use.name().empty() ? kNone : values_.FindSound(use);
    if (value == kNone) return nullptr;
    pattern.AddHole(kValueHole, module_.values[value].type);
    module_.ids.push_back(value);
    module_.operand_spans.push_back({use.span.begin, use.span.end});
    at += use.span.size();
  }
  return at != nullptr && *at == '#' ? at - kBeforeLocationName.size() : at;
}

// ` loc(#name)` or nothing, at the end of the line.
[[gnu::always_inline]] inline const char* Repeats::ScanLocation(const char* at) {
  line_.text.end = in_.Offset(at);
  line_.origin = {};
  if (*at == ' ') {
    const char* name = at + kBeforeLocationName.size() + 1;
    const char* close = PastAll(name, [](Chunk chunk) { return AreInAlias(chunk); });
    if (*close != ')' || !Is(*name, kStartsWord)) return nullptr;
    line_.origin = {in_.Offset(at + 1), in_.Offset(close + 1)};
    at = close + 1;
  }
  line_.whole.end = in_.Offset(at);
  return at[*at == '\r' ? 1 : 0] == '\n' ? at : nullptr;
}

// Gives false if the op redefines a name.
[[gnu::always_inline]] inline bool Repeats::Copy(OpId precedent) {
  const ValueId first = assembler_.FirstResultOfRepeat(precedent);
  if (line_.result_count != 0 && !values_.DefineIfFree(line_.name, {first, line_.result_count})) {
    return false;
  }
  const Span origin = line_.origin;
  line_.location = origin.empty()
                       ? kNone
                       : terms_.LocationNamed(
                             {origin.begin + uint32_t{kBeforeLocationName.size()}, origin.end - 1});
  assembler_.RepeatOp(precedent, line_);
  return true;
}

// Gives where the next line's first token is, or null if this one is left to the parser.
[[gnu::always_inline]] inline const char* Repeats::ReadLine(const char* at, uint64_t context) {
  line_.first_operand = static_cast<uint32_t>(module_.ids.size());
  line_.first_operand_span = static_cast<uint32_t>(module_.operand_spans.size());
  at = ScanResults(at);
  if (at == nullptr) return nullptr;
  Pattern pattern(storage_);
  pattern.AddHole(kResultsHole, context | line_.result_count);
  at = ScanText(at, pattern);
  if (at != nullptr) at = ScanLocation(at);
  if (at == nullptr) return nullptr;
  const char* next = PastBlanks(at);
  if (!EndsOp(next)) return nullptr;
  const OpId* precedent = precedents_.Find(pattern);
  if (precedent == nullptr) unmatched_ = pattern;
  return precedent != nullptr && Copy(*precedent) ? next : nullptr;
}

void Repeats::Withdraw() {
  unmatched_operands_.assign(module_.operand_spans.begin() + line_.first_operand_span,
                             module_.operand_spans.end());
  module_.operand_spans.resize(line_.first_operand_span);
  module_.ids.resize(line_.first_operand);
}

[[gnu::flatten]] bool Repeats::Read(bool in_function) {
  unmatched_.reset();
  // One try for each line, or a long one with many ops would take quadratic time.
  if (!in_.AtLineStart() || !assembler_.TakesRepeats() || !in_.builder().copies_repeats())
    return false;
  // Another module has other symbols.
  const uint64_t context = (uint64_t{assembler_.current_module()} * 2 + (in_function ? 1 : 0))
                           << 32U;
  const char* at = in_.at();
  uint32_t end = 0;
  while (*at != '}') {
    const char* next = ReadLine(at, context);
    if (next == nullptr) {
      Withdraw();
      break;
    }
    at = next;
    end = line_.whole.end;
    if (module_.ops[assembler_.last_op()].opcode == opcode::kReturn) break;
  }
  if (end == 0) return false;
  in_.builder().NoteUncommented({in_.offset(), end});
  in_.Seek(end);
  return true;
}

void Repeats::Offer(OpId op, uint32_t end) {
  const OpSource& source = module_.op_sources[op];
  const std::span<const Span> operands = module_.OperandSpans(op);
  // Only after a type is it plain whether the next line goes on with the op.
  if (unmatched_ && source.whole == line_.whole && line_.text.end == end &&
      source.types.end == end && module_.ops[op].results.count == line_.result_count &&
      std::ranges::equal(operands, unmatched_operands_)) {
    precedents_.Add(*unmatched_, op);
  }
}

}  // namespace hlocheck::stablehlo

#include "core/formats/hlo/text/ops/repeats.h"

#include <algorithm>
#include <cstring>

#include "core/formats/hlo/text/attributes/metadata.h"
#include "core/formats/hlo/text/names.h"
#include "core/formats/hlo/text/ops/omitted_shapes.h"

namespace hlocheck::hlo {
namespace {

enum Hole : uint32_t { kNoHole, kNumberHole = kValueHole + 1, kCalleeHole, kMetadataHole };

constexpr size_t kMostLookedBack = 8;

// Whether `word` ends at `at`, going by its last bytes. A wrong guess only keeps a line from being
// a precedent, since the parser will not agree.
[[gnu::always_inline]] inline bool Follows(const char* at, std::string_view word) {
  const size_t size = word.size() >= kMostLookedBack ? kMostLookedBack : kMostLookedBack / 2;
  return std::memcmp(at - size, word.data() + word.size() - size, size) == 0;
}

[[gnu::always_inline]] inline Hole HoleAfter(const char* equals) {
  if (Follows(equals, "metadata")) return kMetadataHole;
  if (Follows(equals, "to_apply") || Follows(equals, "calls")) return kCalleeHole;
  return Follows(equals, "channel_id") || Follows(equals, "index") ? kNumberHole : kNoHole;
}

// Past `/*index=5*/`, which XLA puts before every fifth operand.
const char* PastIndexComment(const char* at) {
  constexpr std::string_view kOpening = "/*index=";
  if (std::memcmp(at, kOpening.data(), kOpening.size()) != 0) return at;
  uint32_t index = 0;
  const char* close = ScanSmallNumber(at + kOpening.size(), index);
  return close != nullptr && close[0] == '*' && close[1] == '/' ? close + 2 : at;
}

// Whether the token at `at` starts an op or ends a body, and does not go on with the op before it.
[[gnu::always_inline]] inline bool EndsOp(const char* at) {
  return *at == '%' || *at == '}' || (Is(*at, kStartsWord) && *WordEnd(at) != '=');
}

}  // namespace

Repeats::Repeats(Parser& in, const SpellingTable& computations)
    : in_(in),
      module_(in.module()),
      text_(module_.input.bytes().data()),
      computations_(computations),
      precedents_(module_.input.bytes().size()),
      signatures_(module_) {}

// `ROOT %add.12 = `, spaced just so.
[[gnu::always_inline]] inline const char* Repeats::ScanName(const char* at, const Scope& scope) {
  line_.begin = OffsetOf(at);
  line_.is_root = std::memcmp(at, "ROOT ", 5) == 0;
  if (line_.is_root) at += 5;
  const bool has_percent = *at == '%';
  at += has_percent ? 1 : 0;
  if (!Is(*at, kStartsWord)) return nullptr;
  const char* end = WordEnd(at);
  const std::string_view name(at, end);
  if (end[0] != ' ' || end[1] != '=' || end[2] != ' ' ||
      (!IsUsualName(name) && FindNameFault(name, has_percent) != nullptr)) {
    return nullptr;
  }
  const Span span{OffsetOf(at), OffsetOf(end)};
  line_.name = span;
  line_.name_hash = scope.names.Prepare(span);
  return end + 3;
}

// The shape and the opcode, up to the `(` after them. One in a shape follows neither a lower-case
// letter nor the digit of `atan2`.
[[gnu::always_inline]] inline const char* Repeats::ScanHead(const char* at, Pattern& pattern) {
  line_.piece_count = 0;
  line_.metadata = {};
  line_.callee = kNone;
  line_.number_end = 0;
  const char* open = pattern.AddText(
      BeginPiece(at), [](const char* from) { return ChunkAt(from) == '('; },
      [](const char* stop) { return stop[-1] >= 'a' || stop[-1] == '2'; });
  if (open == nullptr || *open != '(') return nullptr;
  line_.opcode_end = OffsetOf(open);
  line_.is_parameter = Follows(open, "parameter");
  return open;
}

// From after the `(` up to the `)`.
[[gnu::always_inline]] inline const char* Repeats::ScanOperands(const char* at, bool have_percent,
                                                                const Scope& scope,
                                                                Pattern& pattern) {
  if (*at == ')') return at;
  while (!pattern.is_full()) {
    const uint32_t begin = OffsetOf(at);
    if (have_percent && *at != '%') {
      // Its shape is written too.
      at = pattern.AddText(
          at, [](const char* from) { return ChunkAt(from) == '%'; },
          [](const char*) { return true; });
      if (at == nullptr || *at != '%') return nullptr;
    }
    const char* name = at + (have_percent ? 1 : 0);
    const char* end = FindNearby<',', ')'>(name);
    if (end == nullptr) return nullptr;
    const ValueId value = scope.names.Find({OffsetOf(name), OffsetOf(end)});
    if (value == kNone) return nullptr;
    AddShapeOf(module_.values[value], pattern);
    module_.ids.push_back(value);
    module_.operand_spans.push_back({begin, OffsetOf(end)});
    if (*end == ')') return end;
    if (end[1] != ' ') return nullptr;
    at = end[2] == '/' ? PastIndexComment(end + 2) : end + 2;
    if (Is(*at, kStartsGap)) return nullptr;
  }
  return nullptr;
}

[[gnu::always_inline]] inline const char* Repeats::BeginPiece(const char* at) {
  line_.pieces[line_.piece_count++] = OffsetOf(at);
  return at;
}

[[gnu::always_inline]] inline const char* Repeats::ScanNumber(const char* at, Pattern& pattern) {
  uint32_t number = 0;
  const char* end = ScanSmallNumber(at, number);
  if (end == nullptr || line_.number_end != 0) return nullptr;
  line_.number = number;
  line_.number_end = OffsetOf(end);
  pattern.AddHole(kNumberHole, number == 0 && !line_.is_parameter ? 0 : 1);
  return end;
}

[[gnu::always_inline]] inline const char* Repeats::ScanCallee(const char* at, Pattern& pattern) {
  at += *at == '%' ? 1 : 0;
  const char* end = WordEnd(at);
  const ComputationId callee = computations_.Find({OffsetOf(at), OffsetOf(end)});
  if (callee == kNone || line_.callee != kNone) return nullptr;
  line_.callee = callee;
  line_.callee_end = OffsetOf(end);
  pattern.AddHole(kCalleeHole, signatures_[callee]);
  return end;
}

[[gnu::always_inline]] inline const char* Repeats::ScanMetadata(const char* at, Pattern& pattern) {
  const char* end = line_.metadata.empty() ? PrintedMetadataEnd(at) : nullptr;
  if (end == nullptr) return nullptr;
  line_.metadata = {OffsetOf(at), OffsetOf(end)};
  pattern.AddHole(kMetadataHole, 0);
  return end;
}

// The rest of the line.
[[gnu::always_inline]] inline const char* Repeats::ScanTail(const char* at, Pattern& pattern) {
  while (at != nullptr) {
    at = pattern.AddText(
        BeginPiece(at), [](const char* from) { return ChunkAt(from) == '='; },
        [](const char* equals) { return HoleAfter(equals) != kNoHole; });
    if (at == nullptr || *at != '=') break;
    const Hole hole = HoleAfter(at);
    at = hole == kMetadataHole ? ScanMetadata(at + 1, pattern)
         : hole == kCalleeHole ? ScanCallee(at + 1, pattern)
                               : ScanNumber(at + 1, pattern);
  }
  return at;
}

// Gives false if the op redefines a name or the root.
[[gnu::always_inline]] inline bool Repeats::Copy(const Precedent& precedent, Scope& scope) {
  const auto id = static_cast<OpId>(module_.value_names.size());
  if (line_.is_root && scope.root != kNone) return false;
  module_.value_names.push_back({line_.name.begin, line_.name.end});
  if (scope.names.FindOrAdd(id, line_.name_hash) != id) {
    module_.value_names.pop_back();
    return false;
  }
  module_.values.push_back({precedent.shape.type, precedent.shape.layout, id, scope.id});
  scope.ops.push_back(id);
  if (line_.is_root) scope.root = id;
  if (line_.is_parameter) scope.parameters.emplace_back(line_.number, id);

  const auto operands_end = static_cast<uint32_t>(module_.ids.size());
  if (line_.callee != kNone) module_.ids.push_back(line_.callee);
  const auto first_entry = static_cast<uint32_t>(module_.entries.size());
  const auto offset_of = [&](Spot spot) { return line_.pieces[spot.piece] + spot.offset; };
  for (const PrecedentEntry& entry :
       std::span(entries_).subspan(precedent.entries.first, precedent.entries.count)) {
    const AttributeId value =
        entry.value != kNone ? entry.value : in_.builder().AddInt(line_.number);
    module_.entries.push_back({entry.key, value, {offset_of(entry.begin), offset_of(entry.end)}});
  }
  const OpId alike = precedent.number_matters && precedent.number != line_.number
                         ? index_twins_.PrecedentOf(id, precedent.op, line_.number)
                         : precedent.op;
  module_.ops.push_back({precedent.opcode,
                         0,
                         scope.id,
                         {first_id_, operands_end - first_id_},
                         {id, 1},
                         {operands_end, line_.callee != kNone ? 1U : 0U},
                         {first_entry, precedent.entries.count},
                         alike});
  module_.op_sources.push_back({{line_.begin, line_.end},
                                {line_.opcode_end - precedent.opcode_size, line_.opcode_end},
                                {line_.pieces[0], line_.pieces[0] + precedent.shape_size},
                                {line_.metadata.begin, line_.metadata.end},
                                first_span_});
  return true;
}

// Gives where the next line's first token is, or null if this one is left to the parser.
[[gnu::always_inline]] inline const char* Repeats::ReadLine(const char* at, Scope& scope) {
  first_id_ = static_cast<uint32_t>(module_.ids.size());
  first_span_ = static_cast<uint32_t>(module_.operand_spans.size());
  Pattern pattern(storage_);
  at = ScanName(at, scope);
  if (at != nullptr) at = ScanHead(at, pattern);
  if (at == nullptr) return nullptr;
  if (line_.is_parameter) {
    at = ScanNumber(at + 1, pattern);
  } else if (Follows(at, "constant")) {
    ++at;
  } else {
    at = ScanOperands(at + 1, text_[line_.name.begin - 1] == '%', scope, pattern);
  }
  at = ScanTail(at, pattern);
  if (at == nullptr) return nullptr;
  line_.end = OffsetOf(at);
  const char* next = PastBlanks(at);
  if (!EndsOp(next)) return nullptr;
  const Precedent* precedent = precedents_.Find(pattern);
  if (precedent == nullptr) unmatched_ = pattern;
  return precedent != nullptr && Copy(*precedent, scope) ? next : nullptr;
}

void Repeats::Withdraw() {
  unmatched_operands_.assign(module_.operand_spans.begin() + first_span_,
                             module_.operand_spans.end());
  module_.operand_spans.resize(first_span_);
  module_.ids.resize(first_id_);
}

[[gnu::flatten]] void Repeats::Read(Scope& scope) {
  unmatched_.reset();
  // One try for each line, or a long one with many ops would take quadratic time.
  if (!in_.AtLineStart() || in_.offset() < kMostLookedBack || !in_.builder().copies_repeats())
    return;
  const char* at = in_.at();
  while (*at != '}') {
    const char* next = ReadLine(at, scope);
    if (next == nullptr) {
      Withdraw();
      break;
    }
    at = next;
  }
  if (at == in_.at()) return;
  in_.builder().NoteUncommented({in_.offset(), OffsetOf(at)});
  in_.Rest(text_ + module_.op_sources.back().whole.end, at);
}

bool Repeats::Agrees(const Draft& draft) const {
  const AttributeList& list = draft.attributes;
  const bool has_callee = line_.callee != kNone;
  const OpSource& source = draft.source;
  const auto is_outside = [&](const Entry& entry) { return entry.span.begin < line_.pieces[0]; };
  return std::ranges::none_of(list.entries, is_outside) &&
         source.whole == Span{line_.begin, line_.end} && draft.name == line_.name &&
         source.types.begin == line_.pieces[0] && source.opcode.end == line_.opcode_end &&
         (draft.opcode == opcode::kParameter) == line_.is_parameter &&
         draft.operand_spans == unmatched_operands_ && list.metadata == line_.metadata &&
         list.callees.size() == (has_callee ? 1 : 0) &&
         (!has_callee || list.callees[0].name.end == line_.callee_end);
}

Repeats::Spot Repeats::SpotOf(uint32_t offset) const {
  uint32_t piece = line_.piece_count - 1;
  while (line_.pieces[piece] > offset) --piece;
  return {static_cast<uint16_t>(piece), static_cast<uint16_t>(offset - line_.pieces[piece])};
}

void Repeats::Offer(const Draft& draft, OpId op) {
  // What the parser makes of these depends on more than a pattern holds.
  const bool reads_more = draft.wrapped != kNone || draft.opcode == opcode::kAsyncUpdate ||
                          draft.opcode == opcode::kAsyncDone || IgnoresWrittenShape(draft.opcode) ||
                          !draft.attributes.predecessors.empty();
  if (!unmatched_ || precedents_.is_full() || reads_more || draft.flags != 0 ||
      !draft.unresolved.empty() || !Agrees(draft)) {
    return;
  }
  const std::vector<Entry>& entries = draft.attributes.entries;
  const auto numbered = std::ranges::find_if(entries, [&](const Entry& entry) {
    return entry.span.end == line_.number_end &&
           (entry.key == key::kParameterNumber || entry.key == key::kChannelId ||
            entry.key == key::kIndex);
  });
  if ((numbered != entries.end()) != (line_.number_end != 0)) return;
  precedents_.Add(
      *unmatched_,
      {.op = op,
       .shape = draft.shape,
       .opcode = draft.opcode,
       .shape_size = static_cast<uint16_t>(draft.source.types.size()),
       .opcode_size = static_cast<uint16_t>(draft.source.opcode.size()),
       .number_matters = numbered != entries.end() && numbered->key == key::kIndex,
       .number = line_.number,
       .entries = {static_cast<uint32_t>(entries_.size()), static_cast<uint32_t>(entries.size())}});
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    entries_.push_back({entry->key, entry == numbered ? kNone : entry->value,
                        SpotOf(entry->span.begin), SpotOf(entry->span.end)});
  }
}

void Repeats::NoteSignature(ComputationId id) {
  unmatched_.reset();
  signatures_.Note(id);
}

}  // namespace hlocheck::hlo

#include "core/formats/hlo/text/attributes/attributes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/formats/hlo/text/attributes/attribute_values.h"
#include "core/formats/hlo/text/attributes/metadata.h"
#include "core/formats/hlo/text/reader.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Where the attribute that comes next ends, if it is short and written as XLA prints it.
Span GuessAttributeSpelling(const Scanner& in) {
  constexpr ptrdiff_t kReach = 256;
  const char* limit = in.at() + std::min(kReach, in.end() - in.at());
  for (const char* from = in.at(); from < limit; from += kChunkSize) {
    const Chunk chunk = ChunkAt(from);
    const auto is_separator = (chunk == ',') & (ChunkAt(from + 1) == ' ');
    for (uint32_t stops = TopBits(is_separator | (chunk == '\n') | (chunk == '\r')); stops != 0;
         stops &= stops - 1) {
      const char* at = from + FirstBit(stops);
      if (*at != ',' || Is(at[2], kStartsWord)) {
        return {in.offset(), in.Offset(at)};
      }
    }
  }
  return {};
}

std::optional<AttributeRow> FindRow(AttributeSet rows, std::string_view name) {
  while (!rows.empty()) {
    const AttributeRow row = rows.Pop();
    if (kAttributes[row].name == name) return row;
  }
  return {};
}

std::vector<std::string_view> NamesOf(AttributeSet rows) {
  std::vector<std::string_view> names;
  while (!rows.empty()) names.push_back(kAttributes[rows.Pop()].name);
  return names;
}

// "`a=`, `b=` and `c=`"
std::string Enumerate(AttributeSet rows) {
  std::string text;
  while (!rows.empty()) {
    const std::string_view name = kAttributes[rows.Pop()].name;
    text += Format("{}`{}=`", text.empty() ? "" : rows.empty() ? " and " : ", ", name);
  }
  return text;
}

// How an attribute that some op needs is written.
std::string SampleOf(const AttributeInfo& info) {
  std::string_view enumerators = info.enumerators;
  // clang-format off
  switch (info.syntax) {
    case Syntax::kAnyCaseWord: case Syntax::kWord: return std::string(PopWord(enumerators));
    case Syntax::kCallee: return "COMPUTATION";
    case Syntax::kCallees: return "{COMPUTATION, ...}";
    case Syntax::kDimLabels: return "b01f_01io->b01f";
    case Syntax::kDomain: return "{kind=\"sharding\", entry={...}, exit={...}}";
    case Syntax::kInts: return "{N, ...}";
    case Syntax::kOneInt: case Syntax::kSomeInts: return "{N}";
    case Syntax::kPadding: return "LOW_HIGHx...";
    case Syntax::kPairs: return "{{SOURCE, TARGET}, ...}";
    case Syntax::kSlice: return "{[START:LIMIT], ...}";
    case Syntax::kString: return "\"TEXT\"";
    default: return "N";
  }
  // clang-format on
}

}  // namespace

const Entry* AttributeList::Find(KeyId key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? nullptr : &*found;
}

bool AttributeReader::LacksComma(const AttributeOwner& owner) {
  const Span name = in_.PeekWord();
  if (in_.at()[name.size()] != '=' || !FindRow(owner.rules.allowed, in_.Text(name))) return false;
  in_.ReportUnexpected("`,` before the attribute");
  return true;
}

[[gnu::flatten]] void AttributeReader::ReadOne(const AttributeOwner& owner, AttributeList& list) {
  // Metadata is on most ops, and is seldom spelled the same twice.
  constexpr AttributeRow kMetadata = RowOf("metadata");
  if (in_.At("metadata=") && owner.rules.allowed.Has(kMetadata) && !list.seen.Has(kMetadata)) {
    in_.Eat("metadata=");
    list.seen.Add(kMetadata);
    return ReadMetadata(list);
  }
  const Span guess = GuessAttributeSpelling(in_);
  if (!Reuse(guess, owner, list)) ReadNew(guess, owner, list);
}

void AttributeReader::ReadMetadata(AttributeList& list) {
  const uint32_t begin = in_.offset();
  SkipMetadata(in_);
  list.metadata = in_.From(begin);
}

void AttributeReader::ReadNew(Span guess, const AttributeOwner& owner, AttributeList& list) {
  const size_t finding_count = in_.module().findings.size();
  const Span name = in_.ExpectKey("an attribute, written `name=value`");
  const std::optional<AttributeRow> row = FindRow(owner.rules.allowed, in_.Text(name));
  if (!row) return ReadUnknown(name, owner, list);
  if (list.seen.Has(*row)) {
    in_.Report(ReaderRule::kRepeatedAttribute, name, Format("{} is given twice", in_.Quote(name)));
    in_.SkipValue();
    list.is_reliable = false;
    return;
  }
  const size_t first = list.entries.size();
  ReadKnown(*row, list);
  const std::span<Entry> added = std::span(list.entries).subspan(first);
  for (Entry& entry : added) entry.span = in_.From(name.begin);
  if (in_.module().findings.size() != finding_count) {
    const Syntax syntax = kAttributes[*row].syntax;
    if (syntax == Syntax::kShape || syntax == Syntax::kShapes || syntax == Syntax::kEntryLayout) {
      list.entries.resize(first);  // No attribute may hold an unknown type.
      list.is_reliable = false;
    }
  } else if (IsReusable(kAttributes[*row].syntax) && in_.last_end() == guess.end) {
    cache_.Add(guess, {*row,
                       {static_cast<uint32_t>(known_entries_.size()),
                        static_cast<uint32_t>(added.size())}});
    known_entries_.insert(known_entries_.end(), added.begin(), added.end());
  }
}

bool AttributeReader::Reuse(Span spelling, const AttributeOwner& owner, AttributeList& list) {
  const Known* known = cache_.Find(spelling);
  if (known == nullptr || !(owner.rules.allowed - list.seen).Has(known->row)) return false;
  list.seen.Add(known->row);
  for (const Entry& entry :
       std::span(known_entries_).subspan(known->entries.first, known->entries.count)) {
    list.entries.push_back({entry.key, entry.value, spelling});
  }
  in_.Seek(spelling.end);
  return true;
}

void AttributeReader::ReadKnown(AttributeRow row, AttributeList& list) {
  list.seen.Add(row);
  const auto read_callee = [&] {
    list.callees.push_back(read_callee_());
    list.callees.back().row = row;
  };
  switch (kAttributes[row].syntax) {
    case Syntax::kMetadata:
      return ReadMetadata(list);
    case Syntax::kCallee:
      return read_callee();
    case Syntax::kCallees:
      return in_.List('{', '}', read_callee);
    case Syntax::kPredecessors:
      in_.Expect('{');
      do {
        list.predecessors.push_back(in_.ExpectName("the name of an op"));
      } while (in_.Eat(','));
      in_.ExpectListEnd('}');
      return list.entries.push_back({key::kControlPredecessors});
    default:
      return ReadAttributeValue(in_, shapes_, kAttributes[row], list.entries);
  }
}

void AttributeReader::ReadUnknown(Span name, const AttributeOwner& owner, AttributeList& list) {
  if (!owner.takes_anything) ReportUnknown(name, owner, list);
  const Span value = in_.SkipValue();
  opaque_values_.push_back(value);
  // Under a key of the vocabulary, plugins expect a value of that key's kind.
  const KeyId key = in_.builder().InternKey(name);
  if (key < key::kCount) return;
  list.entries.push_back(
      in_.EntryFrom(name.begin, in_.builder().AddString(value, AttributeKind::kOpaque), key));
}

bool AttributeReader::IsOfCompiler() {
  if (!is_compiler_text_) is_compiler_text_ = IsCompilerText(in_.module().input.bytes());
  return *is_compiler_text_;
}

void AttributeReader::ReportUnknown(Span name, const AttributeOwner& owner, AttributeList& list) {
  const bool is_anothers =
      std::ranges::count(kAttributes, in_.Text(name), &AttributeInfo::name) != 0;
  if (is_anothers && std::exchange(list.doubts_opcode, true)) return;
  Finding& finding =
      in_.ReportUnknown(ReaderRule::kUnknownAttribute, name,
                        Format("{} has no attribute {}", in_.Quote(owner.name), in_.Quote(name)));
  // Ops gain each other's attributes, but one that has none of its own is more likely the wrong op.
  const AttributeSet own = owner.rules.allowed - RulesOfOpcode(opcode::kTuple).allowed;
  if (is_anothers && (own - RulesOfOpcode(opcode::kSqrt).allowed).empty() &&
      in_.Text(name) != "result_accuracy") {
    finding.unknown_name.clear();
  }
  const AttributeSet unseen = owner.rules.allowed - list.seen;
  if (const std::optional<AttributeRow> meant =
          FindRow(unseen, in_.Suggest(finding, NamesOf(unseen)))) {
    list.excused.Add(*meant);
    // If what it resembles is needed, or it is a slip, then the op lacks an attribute.
    if (owner.rules.required.Has(*meant)) finding.unknown_name.clear();
    list.is_reliable &= !finding.unknown_name.empty() && IsOfCompiler();
    return;
  }
  if (!own.empty()) finding.help = Format("it takes {}", Enumerate(own));
}

void AttributeReader::ReportMissing(const AttributeOwner& owner, AttributeSet missing,
                                    AttributeList& list) {
  Finding& finding = in_.Report(ReaderRule::kMissingAttribute, owner.name,
                                Format("{} needs {}", in_.Quote(owner.name), Enumerate(missing)));
  std::string samples;
  while (!missing.empty()) {
    const AttributeInfo& info = kAttributes[missing.Pop()];
    samples += Format(", {}={}", info.name, SampleOf(info));
  }
  finding.help = Format("write `{}` after the operands", samples);
  list.is_reliable = false;
}

}  // namespace hlocheck::hlo

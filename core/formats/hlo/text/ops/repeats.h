// Reads the ops whose line has a precedent. The holes of a line are its name, its operands' names,
// its metadata, one callee, and one number: a parameter's, a channel's or a tuple index.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/formats/hlo/text/ops/draft.h"
#include "core/formats/hlo/text/ops/index_twins.h"
#include "core/formats/hlo/text/ops/signatures.h"
#include "core/formats/scanning/precedents.h"

namespace hlocheck::hlo {

class Repeats {
 public:
  Repeats(Parser& in, const SpellingTable& computations);

  // Reads ops for as long as each has a precedent. It reports nothing.
  void Read(Scope& scope);
  // `op` has just been parsed without a finding. It becomes a precedent if it is the line at which
  // Read stopped, and the parser found in each hole what Read took it for.
  void Offer(const Draft& draft, OpId op);
  // Call it when the computation is complete.
  void NoteSignature(ComputationId id);

 private:
  // The text of a line is in pieces, with a hole between each two. The operands count as one.
  static constexpr size_t kMostPieces = 5;

  struct Line {
    uint32_t begin;
    uint32_t end;
    Span name;
    uint32_t name_hash;
    bool is_root;
    bool is_parameter;
    uint32_t opcode_end;
    uint32_t piece_count;
    std::array<uint32_t, kMostPieces> pieces;  // Where each begins.
    Span metadata;
    ComputationId callee;
    uint32_t callee_end;
    uint32_t number;
    uint32_t number_end;  // 0 if it has no such hole.
  };

  // A place in a line, whatever the sizes of its holes.
  struct Spot {
    uint16_t piece;
    uint16_t offset;
  };

  struct PrecedentEntry {
    KeyId key;
    AttributeId value;  // kNone for the line's number.
    Spot begin;
    Spot end;
  };

  struct Precedent {
    OpId op;
    Shape shape;
    uint16_t opcode;
    uint16_t shape_size;
    uint16_t opcode_size;
    bool number_matters;  // It is a tuple index.
    uint32_t number;
    Range entries;  // In `entries_`.
  };

  const char* ReadLine(const char* at, Scope& scope);
  // Each of these gives where it ended, or null if the line is unusual.
  const char* ScanName(const char* at, const Scope& scope);
  const char* ScanHead(const char* at, Pattern& pattern);
  const char* ScanOperands(const char* at, bool have_percent, const Scope& scope, Pattern& pattern);
  const char* ScanTail(const char* at, Pattern& pattern);
  const char* ScanNumber(const char* at, Pattern& pattern);
  const char* ScanCallee(const char* at, Pattern& pattern);
  const char* ScanMetadata(const char* at, Pattern& pattern);
  const char* BeginPiece(const char* at);
  bool Copy(const Precedent& precedent, Scope& scope);
  [[gnu::noinline]] void Withdraw();

  bool Agrees(const Draft& draft) const;
  Spot SpotOf(uint32_t offset) const;
  uint32_t OffsetOf(const char* at) const { return static_cast<uint32_t>(at - text_); }

  Parser& in_;
  Module& module_;
  const char* text_;
  const SpellingTable& computations_;
  PrecedentTable<Precedent> precedents_;
  std::vector<PrecedentEntry> entries_;
  Signatures signatures_;
  IndexTwins index_twins_;

  Line line_{};
  // A line's operands go straight into the module's pools, from here on.
  uint32_t first_id_ = 0;
  uint32_t first_span_ = 0;
  Pattern::Storage storage_;
  // Of the line at which Read stopped, if that was only for lack of a precedent.
  std::optional<Pattern> unmatched_;
  std::vector<Span> unmatched_operands_;
};

}  // namespace hlocheck::hlo

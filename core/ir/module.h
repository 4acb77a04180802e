// The module: flat tables that readers fill and nothing changes afterwards.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/attribute.h"
#include "core/ir/finding.h"
#include "core/ir/ids.h"
#include "core/ir/input.h"
#include "core/ir/source_details.h"

namespace hlocheck {

// Every module's first type.
inline constexpr TypeId kUnknownType = 0;

// Where an op's parts are in a text file.
struct OpSource {
  Span whole;  // From its first token, `ROOT` included, to its last.
  Span opcode;
  Span types;                  // Its result types.
  Span origin;                 // Its metadata or location, for SourceDetails.
  uint32_t first_operand = 0;  // In Module::operand_spans.
};

struct ComputationSource {
  Span whole;  // From its first token, `ENTRY` included, to its last.
  Span name;   // Without `%` or `@`.
};

struct Module {
  explicit Module(Input source) : input(std::move(source)) {}

  std::string_view Text(Span span) const {
    const std::string_view bytes = input.bytes();
    if (span.end <= bytes.size()) return {bytes.data() + span.begin, span.size()};
    return {made_up_text.data() + (span.begin - bytes.size()), span.size()};
  }
  std::span<const Id> Ids(Range range) const { return {ids.data() + range.first, range.count}; }
  std::span<const int64_t> Ints(Range range) const {
    return {ints.data() + range.first, range.count};
  }
  std::span<const Entry> Entries(Range range) const {
    return {entries.data() + range.first, range.count};
  }

  std::span<const Span> OperandSpans(OpId op) const {
    return {operand_spans.data() + op_sources[op].first_operand, ops[op].operands.count};
  }

  // The entry under `key` among `range`, or null.
  const Entry* FindEntry(Range range, KeyId key) const {
    for (const Entry& entry : Entries(range)) {
      if (entry.key == key) return &entry;
    }
    return nullptr;
  }
  const Attribute* FindAttribute(Range range, KeyId key) const {
    const Entry* entry = FindEntry(range, key);
    return entry != nullptr ? &attributes[entry->value] : nullptr;
  }

  std::string_view KeyName(KeyId key) const;
  // Its first result's name, or empty.
  std::string_view OpName(OpId op) const;
  // Its opcode as the file has it.
  std::string_view OpSpelling(OpId op) const;
  // The function or computation that is, or encloses, `computation`, and its name.
  ComputationId FunctionOf(ComputationId computation) const;
  std::string_view EnclosingName(ComputationId computation) const;

  Input input;
  Dialect dialect = Dialect::kHlo;
  bool is_text = true;          // Else spans give names, but no lines.
  bool was_compressed = false;  // The file is gzip, and `input` is what it holds.
  // The text may hold several modules, though it reads as one.
  bool may_be_several = false;
  std::string file_name;      // Or empty. A dump's name says how far it has been compiled.
  uint32_t file_offset = 0;   // Where `input` starts in a text that holds several modules,
  uint32_t lines_before = 0;  // and on which line.
  Span artifact_version;      // Of a StableHLO portable artifact: `1.15.0`.
  Span name;
  Span header;  // Where to point for a finding about the whole module.
  ComputationId entry = kNone;
  Range module_attributes{};  // In `entries`, as are an op's and a computation's.

  // What plugins read in place.
  std::vector<Op> ops;
  std::vector<Value> values;
  std::vector<Block> blocks;
  std::vector<Computation> computations;
  std::vector<Type> types;
  std::vector<Layout> layouts;
  std::vector<Element> elements;  // The vocabulary's, then the module's own.
  std::vector<Id> ids;
  std::vector<int64_t> ints;

  std::vector<Attribute> attributes;
  std::vector<Entry> entries;

  // Names and positions, apart from the records because few checks need them.
  std::vector<OpSource> op_sources;                    // By op.
  std::vector<ComputationSource> computation_sources;  // By computation.
  std::vector<Span> value_names;                       // By value, without `%`.
  std::vector<Span> operand_spans;
  std::vector<Span> uncommented;    // In order: some stretches of text that have no `//` comment.
  std::vector<Span> own_key_names;  // Of keys past the vocabulary's.
  std::vector<Span> own_element_names;  // Of element types past the vocabulary's.
  std::string made_up_text;
  std::unique_ptr<SourceDetails> details;

  std::vector<Finding> findings;  // The reader's.
};

}  // namespace hlocheck

// One pass over an op's bytes, which takes out what differs between ops that are alike.
#pragma once

#include "core/formats/hlo/proto/fields.h"
#include "core/formats/scanning/precedents.h"

namespace hlocheck::proto {

// The holes of an op are its name, its id, its metadata, its operands, one callee, and one number:
// a parameter's, a channel's or a tuple index.
struct Outline {
  int64_t id = 0;
  Span operands;  // Their packed ids.
  // The same for two ops only if all their other bytes are. kNone for an unusual op.
  Id form = kNone;
  ComputationId callee = kNone;
  uint32_t number = 0;
  Field number_field = 0;  // Or 0.
};

class Outliner {
 public:
  struct Outlined {
    Outline outline;  // But for its `callee`.
    Span name;
    Span opcode;
    Span metadata;  // Its fields have been checked.
    std::string_view callees;
  };

  explicit Outliner(const Module& module) : module_(module), forms_(module.input.bytes().size()) {}

  [[gnu::always_inline]] Outlined Read(std::string_view bytes) {
    Outlined op;
    Pattern pattern(storage_);
    const char* kept = bytes.data();  // The fields from here on are not yet in the pattern.
    uint32_t operand_lists = 0;
    uint32_t callee_lists = 0;
    bool is_usual = true;
    WireReader in(bytes);
    while (!in.AtEnd()) {
      const char* field = in.at();
      switch (const uint32_t tag = in.Tag()) {
        case TagOf(of_op::kOpcode, Wire::length_delimited):
          op.opcode = SpanOf(module_, in.Bytes());
          continue;
        case TagOf(of_op::kName, Wire::length_delimited):
          op.name = SpanOf(module_, in.Bytes());
          break;
        case TagOf(of_op::kMetadata, Wire::length_delimited):
          op.metadata = SpanOf(module_, in.Bytes());
          break;
        case TagOf(of_op::kId, Wire::varint):
          op.outline.id = static_cast<int64_t>(in.Varint());
          break;
        case TagOf(of_op::kOperandIds, Wire::length_delimited):
          op.outline.operands = SpanOf(module_, in.Bytes());
          ++operand_lists;
          break;
        case TagOf(of_op::kCalleeIds, Wire::length_delimited):
          op.callees = in.Bytes();
          ++callee_lists;
          break;
        case TagOf(of_op::kParameterNumber, Wire::varint):
        case TagOf(of_op::kTupleIndex, Wire::varint):
        case TagOf(of_op::kChannelId, Wire::varint): {
          const uint64_t number = in.Varint();
          // A channel that is not positive is none.
          is_usual &= op.outline.number_field == 0 && number <= UINT32_MAX &&
                      (number != 0 || tag >> 3U != of_op::kChannelId);
          op.outline.number = static_cast<uint32_t>(number);
          op.outline.number_field = tag >> 3U;
          break;
        }
        default:
          is_usual &= tag >> 3U < of_op::kOperandIds || tag >> 3U > of_op::kCalleeIds;
          in.Skip(tag);
          continue;
      }
      pattern.AddBytes(kept, field);
      kept = in.at();
    }
    pattern.AddBytes(kept, in.at());
    for (WireReader fields(module_.Text(op.metadata)); !fields.AtEnd();) fields.Skip(fields.Tag());
    if (is_usual && operand_lists <= 1 && callee_lists <= 1 && !op.name.empty() &&
        !pattern.is_full()) {
      const Id* form = forms_.Find(pattern);
      op.outline.form = form != nullptr ? *form : AddForm(pattern);
    }
    return op;
  }

 private:
  Id AddForm(const Pattern& pattern) {
    if (forms_.is_full()) return kNone;
    forms_.Add(pattern, form_count_);
    return form_count_++;
  }

  const Module& module_;
  PrecedentTable<Id> forms_;
  Id form_count_ = 0;
  Pattern::Storage storage_;
};

}  // namespace hlocheck::proto

#include "core/formats/hlo/proto/message.h"

#include <bit>
#include <utility>

#include "core/formats/hlo/text/parser.h"
#include "core/ir/decoded_elements.h"

namespace hlocheck::proto {

Message::Message(std::string_view bytes) : bytes_(bytes) {
  for (WireReader in(bytes); !in.AtEnd();) {
    const uint32_t tag = in.Tag();
    in.Skip(tag);
    const Field field = tag >> 3U;
    if (field < kFieldsKept) (present_[field] ? repeated_ : present_)[field] = true;
  }
}

bool Message::Find(Field field, Wire type, WireReader& found) const {
  if (!Has(field)) return false;
  bool is_found = false;
  for (WireReader in(bytes_); !in.AtEnd();) {
    const uint32_t tag = in.Tag();
    if (tag == TagOf(field, type)) {
      found = in;
      is_found = true;
      if (!repeated_[field]) break;
    }
    in.Skip(tag);
  }
  return is_found;
}

int64_t Message::Int(Field field) const {
  WireReader value({});
  return Find(field, Wire::varint, value) ? static_cast<int64_t>(value.Varint()) : 0;
}

double Message::Real(Field field) const {
  WireReader value({});
  if (Find(field, Wire::fixed32, value)) {
    return std::bit_cast<float>(static_cast<uint32_t>(LittleEndian(value.Take(4))));
  }
  return Find(field, Wire::fixed64, value) ? std::bit_cast<double>(LittleEndian(value.Take(8))) : 0;
}

std::string_view Message::Bytes(Field field) const {
  WireReader value({});
  return Find(field, Wire::length_delimited, value) ? value.Bytes() : std::string_view();
}

const Ints& Message::ReadInts(Field field, Ints& ints) const {
  ints.clear();
  if (!Has(field)) return ints;
  for (WireReader in(bytes_); !in.AtEnd();) {
    const uint32_t tag = in.Tag();
    if (tag == TagOf(field, Wire::varint)) {
      ints.push_back(static_cast<int64_t>(in.Varint()));
    } else if (tag == TagOf(field, Wire::length_delimited)) {
      for (WireReader packed(in.Bytes()); !packed.AtEnd();) {
        ints.push_back(static_cast<int64_t>(packed.Varint()));
      }
    } else {
      in.Skip(tag);
    }
    if (tag >> 3U == field && !repeated_[field]) break;
  }
  return ints;
}

Ints Message::IntsOf(Field field) const {
  Ints ints;
  ReadInts(field, ints);
  return ints;
}

void Fail(Builder& builder, ReaderRule rule, const Message& where, std::string text) {
  builder.Report(rule, SpanOf(builder.module(), where.bytes()), std::move(text));
  throw hlo::Abandoned{};
}

void FailOnUnknown(Builder& builder, ReaderRule rule, const Message& where,
                   const std::string& text) {
  builder.ReportUnknown(rule, SpanOf(builder.module(), where.bytes()), text, text);
  throw hlo::Abandoned{};
}

}  // namespace hlocheck::proto

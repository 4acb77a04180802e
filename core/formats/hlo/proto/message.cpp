#include "core/formats/hlo/proto/message.h"

#include <utility>

#include "core/formats/hlo/text/parser.h"

namespace hlocheck::proto {

using protozero::pbf_reader;
using Wire = protozero::pbf_wire_type;

Message::Message(std::string_view bytes) : bytes_(bytes) {
  for (pbf_reader fields = Fields(); fields.next(); fields.skip()) {
    if (fields.tag() >= kFieldsKept) continue;
    (present_[fields.tag()] ? repeated_ : present_)[fields.tag()] = true;
  }
}

bool Message::Find(Field field, Wire type, pbf_reader& found) const {
  if (!Has(field)) return false;
  bool is_found = false;
  for (pbf_reader fields = Fields(); fields.next(field, type); fields.skip()) {
    found = fields;
    is_found = true;
    if (!repeated_[field]) break;
  }
  return is_found;
}

int64_t Message::Int(Field field) const {
  pbf_reader value;
  return Find(field, Wire::varint, value) ? value.get_int64() : 0;
}

double Message::Real(Field field) const {
  pbf_reader value;
  if (Find(field, Wire::fixed32, value)) return value.get_float();
  return Find(field, Wire::fixed64, value) ? value.get_double() : 0;
}

std::string_view Message::Bytes(Field field) const {
  pbf_reader value;
  if (!Find(field, Wire::length_delimited, value)) return {};
  const protozero::data_view view = value.get_view();
  return {view.data(), view.size()};
}

const Ints& Message::ReadInts(Field field, Ints& ints) const {
  ints.clear();
  if (!Has(field)) return ints;
  for (pbf_reader fields = Fields(); fields.next(field);) {
    if (fields.wire_type() == Wire::varint) {
      ints.push_back(fields.get_int64());
    } else if (fields.wire_type() == Wire::length_delimited) {
      const protozero::data_view packed = fields.get_view();
      const char* end = packed.data() + packed.size();
      for (const char* at = packed.data(); at != end;) {
        ints.push_back(static_cast<int64_t>(protozero::decode_varint(&at, end)));
      }
    } else {
      fields.skip();
    }
    if (!repeated_[field]) break;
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

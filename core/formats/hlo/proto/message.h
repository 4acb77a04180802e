// A protocol buffer, read in place. Anything here throws protozero::exception at broken bytes.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/hlo/proto/wire.h"
#include "core/ir/builder.h"

namespace hlocheck::proto {

using Ints = std::vector<int64_t>;

// As in protobuf, an absent field is zero or empty, and of several values the last counts.
class Message {
 public:
  Message() = default;
  explicit Message(std::string_view bytes);

  std::string_view bytes() const { return bytes_; }
  bool Has(Field field) const { return present_[field]; }

  int64_t Int(Field field) const;
  double Real(Field field) const;
  std::string_view Bytes(Field field) const;
  Message Child(Field field) const { return Message(Bytes(field)); }

  // Packed or not. The first replaces what `ints` held.
  const Ints& ReadInts(Field field, Ints& ints) const;
  Ints IntsOf(Field field) const;

  template <class Visit>
  void EachBytes(Field field, Visit visit) const {
    if (!Has(field)) return;
    for (WireReader in(bytes_); !in.AtEnd();) {
      if (const uint32_t tag = in.Tag(); tag == TagOf(field, Wire::length_delimited)) {
        visit(in.Bytes());
      } else {
        in.Skip(tag);
      }
    }
  }
  template <class Visit>
  void Each(Field field, Visit visit) const {
    EachBytes(field, [&](std::string_view child) { visit(Message(child)); });
  }

 private:
  // XLA's messages have no field that hlocheck reads above this.
  static constexpr Field kFieldsKept = 128;

  // Rests on the value that counts. Gives false if there is none.
  bool Find(Field field, Wire type, WireReader& found) const;

  std::string_view bytes_;
  std::bitset<kFieldsKept> present_;
  std::bitset<kFieldsKept> repeated_;
};

// Where `bytes`, which are empty or part of the input, are in it.
inline Span SpanOf(const Module& module, std::string_view bytes) {
  if (bytes.empty()) return {};
  const auto begin = static_cast<uint32_t>(bytes.data() - module.input.bytes().data());
  return {begin, begin + static_cast<uint32_t>(bytes.size())};
}

// Reports a mistake, and gives up the op that it is in by throwing hlo::Abandoned.
[[noreturn]] void Fail(Builder& builder, ReaderRule rule, const Message& where, std::string text);

// The same for an enumerator that a newer release may have.
[[noreturn]] void FailOnUnknown(Builder& builder, ReaderRule rule, const Message& where,
                                const std::string& text);

}  // namespace hlocheck::proto

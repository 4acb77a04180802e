// An op's attributes, with the keys and values that its text would give them.
#pragma once

#include <tsl/robin_map.h>

#include <string_view>
#include <vector>

#include "core/formats/hlo/proto/shapes.h"
#include "core/formats/hlo/text/ops/draft.h"

namespace hlocheck::proto {

struct AttributeSource;

class AttributeDecoder {
 public:
  AttributeDecoder(Builder& builder, ShapeDecoder& shapes, const Message& module);

  // Of a draft that has its opcode, shape and operands. Gives up the op at a mistake.
  void Decode(const Message& op, hlo::Draft& draft);

 private:
  void AddArguments(const Message& op, hlo::Draft& draft);
  void AddCommon(const Message& op, std::vector<Entry>& entries);
  // Each gives kNone where there is nothing to keep under the attribute's own key.
  AttributeId DecodeValue(const AttributeSource& source, const Message& owner, Field field,
                          hlo::Draft& draft);
  AttributeId DecodeEnumerator(const AttributeSource& source, const Message& owner, int64_t number);
  AttributeId DecodeEnumerators(const AttributeSource& source, const Message& owner, Field field);
  AttributeId DecodeWord(const AttributeSource& source, const Message& owner, Field field);
  AttributeId DecodeOneInt(const AttributeSource& source, const Message& owner, Field field);
  AttributeId DecodeDomain(const Message& op);
  AttributeId DecodePermuteSizes(const Ints& sizes, hlo::Draft& draft);
  AttributeId DecodeBackendConfig(const Message& op);
  AttributeId DecodeKnownSharding(std::string_view bytes);
  AttributeId AddString(std::string_view bytes);
  template <class DecodeItem>
  AttributeId DecodeList(const Message& owner, Field field, DecodeItem decode_item);

  Builder& builder_;
  ShapeDecoder& shapes_;
  std::vector<std::string_view> payloads_;  // Back-end configurations that ops share.
  SpellingCache<AttributeId> shardings_;
  tsl::robin_map<std::string_view, AttributeId> words_;
  Ints ints_;
};

}  // namespace hlocheck::proto

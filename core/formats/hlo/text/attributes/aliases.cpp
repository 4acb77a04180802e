#include "core/formats/hlo/text/attributes/aliases.h"

#include <vector>

#include "core/ir/vocabulary.h"

namespace hlocheck::hlo {
namespace {

// Unlike other lists, these may end in a comma.
template <class ReadItem>
void ReadLenientList(Parser& in, ReadItem read_item) {
  in.Expect('{');
  while (in.Peek() != '}') {
    read_item();
    if (!in.Eat(',')) break;
  }
  in.ExpectListEnd('}');
}

// A list of dictionaries, whose entries `read_fields` adds.
template <class ReadFields>
AttributeId ReadRecords(Parser& in, ReadFields read_fields) {
  std::vector<Entry> items;
  std::vector<Entry> fields;
  ReadLenientList(in, [&] {
    const uint32_t begin = in.offset();
    fields.clear();
    read_fields(fields);
    in.Expect(')');
    items.push_back(in.EntryFrom(begin, in.builder().AddDictionary(fields)));
  });
  return in.builder().AddList(items);
}

Entry ReadTupleIndex(Parser& in, KeyId key) {
  const uint32_t begin = in.offset();
  std::vector<int64_t> index;
  ReadLenientList(in, [&] { index.push_back(in.ExpectInt()); });
  return in.EntryFrom(begin, in.builder().AddIntList(index), key);
}

void ReadOutput(Parser& in, std::vector<Entry>& fields) {
  fields.push_back(ReadTupleIndex(in, key::kOutputIndex));
  in.Expect(':');
}

// `(1, {0}`
void ReadInput(Parser& in, KeyId number_key, KeyId index_key, std::vector<Entry>& fields) {
  in.Expect('(');
  const uint32_t begin = in.offset();
  const AttributeId number = in.builder().AddInt(in.ExpectInt());
  fields.push_back(in.EntryFrom(begin, number, number_key));
  in.Expect(',');
  fields.push_back(ReadTupleIndex(in, index_key));
}

Span ReadAliasKind(Parser& in) {
  if (!in.Eat(',')) return in.builder().AddText("may-alias");
  if (!in.AtWord("may-alias") && !in.AtWord("must-alias")) {
    in.Unexpected("`may-alias` or `must-alias`");
  }
  return in.EatWord();
}

}  // namespace

AttributeId ReadModuleAliases(Parser& in) {
  return ReadRecords(in, [&](std::vector<Entry>& fields) {
    ReadOutput(in, fields);
    ReadInput(in, key::kParameterNumber, key::kParameterIndex, fields);
    fields.push_back({key::kKind, in.builder().AddString(ReadAliasKind(in))});
  });
}

AttributeId ReadOperandAliases(Parser& in) {
  return ReadRecords(in, [&](std::vector<Entry>& fields) {
    ReadOutput(in, fields);
    ReadInput(in, key::kIndex, key::kOperandIndex, fields);
  });
}

AttributeId ReadDonors(Parser& in) {
  return ReadRecords(in, [&](std::vector<Entry>& fields) {
    ReadInput(in, key::kParameterNumber, key::kParameterIndex, fields);
  });
}

}  // namespace hlocheck::hlo

#include "core/formats/hlo/text/attributes/annotations.h"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "core/formats/hlo/text/attributes/windows.h"
#include "core/formats/hlo/text/numbers.h"
#include "core/ir/limits.h"
#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// `{"name" {0,1}}`
void SkipOriginalArray(Parser& in) {
  in.Expect('{');
  if (in.AtString()) {
    in.ExpectString();
    if (in.Peek() == '{') in.IntList('{', '}');
  }
  in.Expect('}');
}

void ReadOriginTree(Parser& in, std::vector<int64_t>& index, std::vector<Entry>& leaves) {
  const uint32_t begin = in.offset();
  if (in.Peek() != '(') {
    SkipOriginalArray(in);
    leaves.push_back(in.EntryFrom(begin, in.builder().AddIntList(index)));
    return;
  }
  if (index.size() >= kMaxTupleDepth) {
    in.Fail(ReaderRule::kTupleDepth, {begin, begin + 1},
            Format("tuples are nested deeper than the limit of {}", kMaxTupleDepth));
  }
  index.push_back(0);
  in.List('(', ')', [&] {
    ReadOriginTree(in, index, leaves);
    ++index.back();
  });
  index.pop_back();
}

// `name=value`, for one of `names`. `read_value` is given the name.
template <class ReadValue>
Entry ReadField(Parser& in, std::initializer_list<std::string_view> names, ReadValue read_value) {
  if (std::ranges::count(names, in.Text(in.PeekWord())) == 0) {
    std::string wanted;
    for (const std::string_view name : names) {
      wanted += Format("{}`{}=`", wanted.empty() ? "" : " or ", name);
    }
    in.Unexpected(wanted);
  }
  const Span name = in.ExpectKey("`=` after the name");
  const AttributeId value = read_value(in.Text(name));
  return in.EntryFrom(name.begin, value, in.builder().InternKey(name));
}

// `{name=value ...}`, with or without commas.
template <class ReadValue>
AttributeId ReadFields(Parser& in, std::initializer_list<std::string_view> names,
                       ReadValue read_value) {
  std::vector<Entry> fields;
  in.Expect('{');
  while (!in.Eat('}')) {
    if (!fields.empty()) in.Eat(',');
    fields.push_back(ReadField(in, names, read_value));
  }
  return in.builder().AddDictionary(fields);
}

AttributeId ReadAccuracyMode(Parser& in) {
  for (const std::string_view mode : {"default", "highest", "DEFAULT", "HIGHEST"}) {
    if (in.AtWord(mode)) return in.builder().AddString(in.EatWord());
  }
  in.Unexpected("`default` or `highest`");
}

AttributeId ReadOperandSparsity(Parser& in) {
  Builder& builder = in.builder();
  std::vector<Entry> fields;
  in.Expect('{');
  while (!in.Eat('}')) {
    const uint32_t begin = in.offset();
    if (!in.Eat("sparsity=")) {
      fields.push_back(ReadField(in, {"dimension", "stride"},
                                 [&](std::string_view) { return builder.AddInt(in.ExpectInt()); }));
      continue;
    }
    const std::vector<int64_t> sizes = ReadSizes(in);
    if (sizes.size() != 2) {
      in.Fail(ReaderRule::kAttributeValue, in.From(begin),
              "`sparsity` is a count of non-zeros and a block size, as in `2x4`");
    }
    fields.push_back(in.EntryFrom(begin, builder.AddInt(sizes[0]), key::kNumNonZero));
    fields.push_back(in.EntryFrom(begin, builder.AddInt(sizes[1]), key::kBlockSize));
  }
  return builder.AddDictionary(fields);
}

}  // namespace

void SkipStatistics(Parser& in) {
  bool is_first = true;
  in.List('{', '}', [&] {
    in.ExpectKey("a statistic, such as `visualizing_index=0`");
    // The first says which of the others to show.
    if (std::exchange(is_first, false)) {
      in.ExpectInt();
    } else {
      ExpectReal(in);
    }
  });
}

void SkipRecoveryTable(Parser& in) {
  in.Expect('{');
  while (!in.Eat('}')) {
    SkipOriginalArray(in);
    in.Expect(':');
    SkipOriginalArray(in);
    if (in.Eat(',')) in.ExpectString();
  }
}

AttributeId ReadOrigin(Parser& in) {
  in.Expect('{');
  if (in.Eat('[')) {
    in.Expect("synthetic_call");
    in.Expect(']');
    in.Expect('}');
    return kNone;
  }
  std::vector<int64_t> index;
  std::vector<Entry> leaves;
  if (in.Peek() != '}') ReadOriginTree(in, index, leaves);
  in.Expect('}');
  return in.builder().AddList(leaves);
}

AttributeId ReadFrontendAttributes(Parser& in) {
  std::vector<Entry> entries;
  in.List('{', '}', [&] {
    const Span name = in.ExpectKey("a name and a string, such as `name=\"value\"`");
    const AttributeId value = in.StringOrJsonAttribute();
    entries.push_back(in.EntryFrom(name.begin, value, in.builder().InternKey(name)));
  });
  return in.builder().AddDictionary(entries);
}

AttributeId ReadResultAccuracy(Parser& in) {
  in.Expect('{');
  const Entry choice = ReadField(in, {"mode", "tolerance"}, [&](std::string_view name) {
    if (name == "mode") return ReadAccuracyMode(in);
    return ReadFields(in, {"atol", "rtol", "ulps"},
                      [&](std::string_view) { return in.builder().AddFloat(ExpectReal(in)); });
  });
  in.Expect('}');
  return in.builder().AddDictionary({&choice, 1});
}

AttributeId ReadSparsity(Parser& in) {
  return ReadFields(in, {"lhs", "rhs"}, [&](std::string_view) { return ReadOperandSparsity(in); });
}

}  // namespace hlocheck::hlo

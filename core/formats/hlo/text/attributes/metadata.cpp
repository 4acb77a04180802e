#include "core/formats/hlo/text/attributes/metadata.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/formats/hlo/text/attributes/printed_fields.h"
#include "core/support/format.h"
#include "core/support/word_index.h"

namespace hlocheck::hlo {
namespace {

struct MetadataField {
  enum Kind { kText, kNumber, kProfileTypes };
  std::string_view name;
  Kind kind;
};

constexpr std::array<MetadataField, 12> kMetadataFields{{
    {"op_type", MetadataField::kText},
    {"op_name", MetadataField::kText},
    {"source_file", MetadataField::kText},
    {"source_line", MetadataField::kNumber},
    {"source_end_line", MetadataField::kNumber},
    {"source_column", MetadataField::kNumber},
    {"source_end_column", MetadataField::kNumber},
    {"stack_frame_id", MetadataField::kNumber},
    {"profile_type", MetadataField::kProfileTypes},
    {"deduplicated_name", MetadataField::kText},
    {"scheduling_name", MetadataField::kText},
    {"metadata_payload", MetadataField::kText},
}};
constexpr WordIndex kMetadataIndex(kMetadataFields, &MetadataField::name);

void SkipUnknownMetadata(Parser& in, Span name) {
  std::vector<std::string_view> names(kMetadataFields.size());
  std::ranges::transform(kMetadataFields, names.begin(), &MetadataField::name);
  in.Suggest(in.ReportUnknown(ReaderRule::kUnknownAttribute, name,
                              Format("`metadata` has no field {}", in.Quote(name))),
             names);
  in.SkipValue();
}

void SkipProfileTypes(Parser& in, Span name) {
  constexpr uint64_t kLast = 3;
  for (const uint64_t type : in.IntList('{', '}')) {
    if (type <= kLast) continue;
    in.Fail(ReaderRule::kAttributeValue, in.From(name.begin),
            Format("a profile type is a number from 0 to {}", kLast));
  }
}

[[gnu::noinline]] void SkipAnyMetadata(Parser& in) {
  in.Expect('{');
  uint32_t seen = 0;
  while (!in.Eat('}')) {
    in.Eat(',');
    const Span name = in.ExpectKey("`}` or a field of the metadata, such as `op_name=`");
    const uint32_t field = kMetadataIndex.Find(in.Text(name));
    if (field == kNone) {
      SkipUnknownMetadata(in, name);
      continue;
    }
    if ((seen >> field & 1U) != 0) {
      in.Report(ReaderRule::kRepeatedAttribute, name, Format("{} is given twice", in.Quote(name)));
    }
    seen |= 1U << field;
    switch (kMetadataFields[field].kind) {
      case MetadataField::kText:
        in.ExpectString();
        break;
      case MetadataField::kNumber:
        in.ExpectInt32();
        break;
      case MetadataField::kProfileTypes:
        SkipProfileTypes(in, name);
    }
  }
}

}  // namespace

const char* PrintedMetadataEnd(const char* at) {
  PrintedFields printed(at);
#pragma GCC unroll 16
  for (const MetadataField& field : kMetadataFields) {
    if (field.kind == MetadataField::kText && printed.EatKey(field.name)) printed.TakeString();
    if (field.kind == MetadataField::kNumber && printed.EatKey(field.name)) printed.TakeNumber();
  }
  return printed.End();
}

void SkipMetadata(Parser& in) {
  const char* end = PrintedMetadataEnd(in.at());
  if (end == nullptr) return SkipAnyMetadata(in);
  in.MoveTo(end);
}

}  // namespace hlocheck::hlo

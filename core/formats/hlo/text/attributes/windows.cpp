#include "core/formats/hlo/text/attributes/windows.h"

#include <algorithm>
#include <array>

#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

using Ints = std::vector<int64_t>;

void AddInts(Parser& in, KeyId key, const Ints& ints, std::vector<Entry>& entries) {
  entries.push_back({key, in.builder().AddIntList(ints)});
}

// One token such as `1_2x3_4`: for each dimension, from `fewest` numbers to one for each column.
void ReadColumns(Parser& in, std::span<Ints> columns, size_t fewest, std::string_view wanted) {
  const char* at = in.at();
  for (bool has_more = true; has_more; at += has_more ? 1 : 0) {
    for (size_t i = 0; i < columns.size(); ++i) {
      if (i >= fewest && *at != '_') {
        columns[i].push_back(0);
        continue;
      }
      const bool is_separated = i == 0 || *at++ == '_';
      const std::optional<int64_t> number = is_separated ? ScanInt(at) : std::nullopt;
      if (!number) in.Unexpected(wanted);
      columns[i].push_back(*number);
    }
    has_more = *at == 'x';
  }
  if (Is(*at, kInWord)) in.Unexpected(wanted);
  in.MoveTo(at);
}

struct WindowField {
  std::string_view name;
  KeyId key;
  int64_t default_value;
};

// `pad` fills two rows.
constexpr std::array<WindowField, 7> kWindowFields{{
    {"size", key::kWindowDimensions, 1},
    {"stride", key::kWindowStrides, 1},
    {"pad", key::kPaddingLow, 0},
    {"pad", key::kPaddingHigh, 0},
    {"lhs_dilate", key::kBaseDilations, 1},
    {"rhs_dilate", key::kWindowDilations, 1},
    {"rhs_reversal", key::kWindowReversal, 0},
}};

size_t FindWindowField(Parser& in, Span name) {
  const auto* field = std::ranges::find(kWindowFields, in.Text(name), &WindowField::name);
  if (field != kWindowFields.end()) return field - kWindowFields.begin();
  in.Report(ReaderRule::kAttributeValue, name, Format("a window has no {}", in.Quote(name))).help =
      "it has `size`, `stride`, `pad`, `lhs_dilate`, `rhs_dilate` and `rhs_reversal`";
  throw Abandoned{};
}

// One of the three parts of `dim_labels`.
struct LabelledArray {
  std::string_view name;
  std::string_view letters;
  std::array<KeyId, 2> letter_keys;
  KeyId spatial_key;
};

// Gives the number of spatial dimensions.
size_t ReadLabels(Parser& in, const LabelledArray& array, std::vector<Entry>& entries) {
  const uint32_t begin = in.offset();
  const char* last = in.at();
  while (IsDigit(*last) || *last == '?' || array.letters.find(*last) != std::string_view::npos) {
    ++last;
  }
  const std::string_view labels(in.at(), last);
  if (labels.size() < 2 || (*last != '_' && Is(*last, kStartsWord))) {
    in.Unexpected(Format("the {}'s labels, made of `{}`, `{}` and digits as in `b01f_01io->b01f`",
                         array.name, array.letters[0], array.letters[1]));
  }
  in.MoveTo(last);
  const auto position_of = [&](char label, bool is_needed) {
    const size_t position = labels.find(label);
    const bool is_absent = position == std::string_view::npos;
    if (is_absent ? is_needed : position != labels.rfind(label)) {
      in.Fail(ReaderRule::kAttributeValue, in.From(begin),
              Format("the {}'s labels {} must have `{}` once", array.name, in.Quote(in.From(begin)),
                     label));
    }
    return is_absent ? 0 : static_cast<int64_t>(position);
  };
  for (size_t i = 0; i < 2; ++i) {
    entries.push_back(
        {array.letter_keys[i], in.builder().AddInt(position_of(array.letters[i], false))});
  }
  Ints spatial(std::ranges::count_if(labels, IsDigit));
  for (size_t i = 0; i < spatial.size(); ++i) {
    spatial[i] = position_of(static_cast<char>('0' + i), true);
  }
  AddInts(in, array.spatial_key, spatial, entries);
  return spatial.size();
}

}  // namespace

std::vector<int64_t> ReadSizes(Parser& in) {
  Ints sizes;
  ReadColumns(in, {&sizes, 1}, 1, "a number for each dimension, as in `3x3`");
  return sizes;
}

void ReadWindow(Parser& in, std::vector<Entry>& entries) {
  std::array<Ints, kWindowFields.size()> values;
  std::array<Span, kWindowFields.size()> spans;
  in.Expect('{');
  while (!in.Eat('}')) {
    const Span name = in.ExpectKey("`}` or a field of the window, such as `stride=2x2`");
    const size_t field = FindWindowField(in, name);
    if (!values[field].empty()) {
      in.Fail(ReaderRule::kRepeatedAttribute, name, Format("{} is given twice", in.Quote(name)));
    }
    if (in.Text(name) == "pad") {
      ReadColumns(in, {&values[field], 2}, 2, "`low_high` for each dimension, as in `0_0x1_1`");
    } else {
      values[field] = ReadSizes(in);
    }
    spans[field] = in.From(name.begin);
  }
  const size_t rank = values[0].size();
  for (size_t i = 0; i < values.size(); ++i) {
    const WindowField& field = kWindowFields[i];
    const bool may_be_longer = field.key == key::kWindowReversal;  // XLA ignores the rest.
    if (!values[i].empty() &&
        (may_be_longer ? values[i].size() < rank : values[i].size() != rank)) {
      in.Fail(ReaderRule::kAttributeValue, spans[i],
              Format("`{}` has {} dimension{}, but the window's `size` has {}", field.name,
                     values[i].size(), values[i].size() == 1 ? "" : "s", rank));
    }
    values[i].resize(rank, field.default_value);
    AddInts(in, field.key, values[i], entries);
  }
}

void ReadPadding(Parser& in, std::vector<Entry>& entries) {
  std::array<Ints, 3> columns;
  ReadColumns(in, columns, 2,
              "`low_high` or `low_high_interior` for each dimension, as in `0_0x1_1_2`");
  AddInts(in, key::kPaddingLow, columns[0], entries);
  AddInts(in, key::kPaddingHigh, columns[1], entries);
  AddInts(in, key::kPaddingInterior, columns[2], entries);
}

void ReadSlice(Parser& in, std::vector<Entry>& entries) {
  Ints starts;
  Ints limits;
  Ints strides;
  in.List('{', '}', [&] {
    in.Expect('[');
    starts.push_back(in.ExpectInt());
    in.Expect(':');
    limits.push_back(in.ExpectInt());
    strides.push_back(in.Eat(':') ? in.ExpectInt() : 1);
    in.Expect(']');
  });
  AddInts(in, key::kSliceStarts, starts, entries);
  AddInts(in, key::kSliceLimits, limits, entries);
  AddInts(in, key::kSliceStrides, strides, entries);
}

void ReadDimLabels(Parser& in, std::vector<Entry>& entries) {
  constexpr LabelledArray kInput{"input",
                                 "bf",
                                 {key::kInputBatchDimension, key::kInputFeatureDimension},
                                 key::kInputSpatialDimensions};
  constexpr LabelledArray kKernel{
      "kernel",
      "io",
      {key::kKernelInputFeatureDimension, key::kKernelOutputFeatureDimension},
      key::kKernelSpatialDimensions};
  constexpr LabelledArray kOutput{"output",
                                  "bf",
                                  {key::kOutputBatchDimension, key::kOutputFeatureDimension},
                                  key::kOutputSpatialDimensions};
  const uint32_t begin = in.offset();
  const size_t input = ReadLabels(in, kInput, entries);
  in.Expect('_');
  const size_t kernel = ReadLabels(in, kKernel, entries);
  in.Expect("->");
  const size_t output = ReadLabels(in, kOutput, entries);
  if (input == kernel && input == output) return;
  in.Fail(ReaderRule::kAttributeValue, in.From(begin),
          Format("the input, kernel and output need the same number of spatial dimensions, but "
                 "have {}, {} and {}",
                 input, kernel, output));
}

}  // namespace hlocheck::hlo

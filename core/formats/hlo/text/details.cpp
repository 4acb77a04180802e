#include "core/formats/hlo/text/details.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/formats/hlo/text/attributes/printed_fields.h"
#include "core/formats/hlo/text/escapes.h"
#include "core/formats/hlo/text/literals.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Parents can form a cycle, and every finding asks for its frames.
constexpr size_t kMostFrames = 64;

// `{a=1 b=2}`, with each of `names` once.
template <size_t kCount>
std::array<int64_t, kCount> ReadAnyTableRow(Parser& in,
                                            const std::array<std::string_view, kCount>& names) {
  const uint32_t begin = in.offset();
  std::array<int64_t, kCount> values{};
  std::array<bool, kCount> seen{};
  in.Expect('{');
  while (!in.Eat('}')) {
    in.Eat(',');
    const Span name = in.ExpectKey("`}` or a field, written `name=1`");
    const int64_t value = in.ExpectInt32();
    const size_t field = std::ranges::find(names, in.Text(name)) - names.begin();
    if (field == kCount) {
      in.ReportUnknown(ReaderRule::kUnknownAttribute, name,
                       Format("this table has no field {}", in.Quote(name)));
    } else if (std::exchange(seen[field], true)) {
      in.Report(ReaderRule::kRepeatedAttribute, name, Format("{} is given twice", in.Quote(name)));
    } else {
      values[field] = value;
    }
  }
  if (const size_t missing = std::ranges::find(seen, false) - seen.begin(); missing != kCount) {
    in.Fail(ReaderRule::kMissingAttribute, in.From(begin),
            Format("this row needs `{}=`", names[missing]));
  }
  return values;
}

// The same, and quicker if the row is as XLA prints it.
template <size_t kCount>
[[gnu::always_inline]] inline std::array<int64_t, kCount> ReadTableRow(
    Parser& in, const std::array<std::string_view, kCount>& names) {
  PrintedFields printed(in.at());
  std::array<int64_t, kCount> values{};
#pragma GCC unroll 8
  for (size_t field = 0; field < kCount; ++field) {
    if (!printed.EatKey(names[field])) return ReadAnyTableRow(in, names);
    values[field] = printed.TakeNumber();
  }
  if (printed.End() == nullptr) return ReadAnyTableRow(in, names);
  in.MoveTo(printed.End());
  return values;
}

template <class Row>
const Row* RowWithId(const std::vector<Row>& table, int64_t id) {
  return id >= 1 && id <= std::ssize(table) ? &table[id - 1] : nullptr;
}

// At the value of `name=` in an op's metadata, which was checked when it was read.
std::optional<Scanner> FindMetadata(const Module& module, OpId op, std::string_view name) {
  const Span metadata = module.op_sources[op].origin;
  for (Scanner in(module.input.bytes(), metadata.begin); in.offset() < metadata.end;) {
    if (in.EatWord(name) && in.Eat('=')) return in;
    if (const char* close = in.AtString() ? in.StringEnd() : nullptr) {
      in.MoveTo(close);
    } else {
      in.SkipToken();
    }
  }
  return {};
}

std::string MetadataText(const Module& module, OpId op, std::string_view name) {
  const std::optional<Scanner> in = FindMetadata(module, op, name);
  const char* close = in && in->AtString() ? in->StringEnd() : nullptr;
  return close == nullptr ? "" : DecodeEscapes({in->at() + 1, close - 1});
}

int64_t MetadataNumber(const Module& module, OpId op, std::string_view name) {
  std::optional<Scanner> in = FindMetadata(module, op, name);
  return in ? in->EatInt().value_or(0) : 0;
}

}  // namespace

void HloDetails::ReadTables(Parser& in) {
  static constexpr std::array<std::string_view, 6> kLocationFields{
      "file_name_id", "function_name_id", "line", "end_line", "column", "end_column"};
  static constexpr std::array<std::string_view, 2> kFrameFields{"file_location_id",
                                                                "parent_frame_id"};
  // A row's id is its position, whatever number stands before it.
  if (!in.EatWord("FileNames")) return;
  while (in.EatInt()) tables_.files.push_back(in.ExpectString().text);
  in.Expect("FunctionNames");
  while (in.EatInt()) tables_.functions.push_back(in.ExpectString().text);
  in.Expect("FileLocations");
  while (in.EatInt()) {
    const auto row = ReadTableRow(in, kLocationFields);
    tables_.locations.push_back({row[0], row[1], row[2]});
  }
  in.Expect("StackFrames");
  while (in.EatInt()) {
    const auto row = ReadTableRow(in, kFrameFields);
    tables_.frames.push_back({row[0], row[1] - 1});  // A parent is printed plus one.
  }
}

std::vector<Frame> FrameTables::Trace(const Module& module, const SourceDetails& details,
                                      int64_t id) const {
  const auto text = [&](const Span* span) {
    return span == nullptr ? "" : details.Unescape(module.Text(*span));
  };
  std::vector<Frame> trace;
  for (const StackFrame* frame = RowWithId(frames, id);
       frame != nullptr && trace.size() < kMostFrames; frame = RowWithId(frames, frame->parent)) {
    const Location* location = RowWithId(locations, frame->location);
    if (location == nullptr) break;
    trace.push_back({text(RowWithId(files, location->file)),
                     text(RowWithId(functions, location->function)), location->line});
  }
  return trace;
}

std::vector<Frame> HloDetails::Origin(const Module& module, OpId op) const {
  std::vector<Frame> frames =
      tables_.Trace(module, *this, MetadataNumber(module, op, "stack_frame_id"));
  if (!frames.empty()) return frames;
  std::string file = MetadataText(module, op, "source_file");
  if (file.empty()) return {};
  return {{std::move(file), "", MetadataNumber(module, op, "source_line")}};
}

std::string HloDetails::Label(const Module& module, ValueId value) const {
  const OpId op = module.values[value].op;
  if (op == kNone) return "";
  // PyTorch and TensorFlow repeat the op's type there, which names no value.
  const std::string name = MetadataText(module, op, "op_name");
  return name == MetadataText(module, op, "op_type") ? "" : name;
}

std::string HloDetails::Unescape(std::string_view text) const { return DecodeEscapes(text); }

bool HloDetails::ReadLiteral(const Module& module, const Attribute& literal,
                             std::span<int64_t> ints, std::span<double> reals) const {
  return DecodeLiteral(module, literal, ints, reals);
}

}  // namespace hlocheck::hlo

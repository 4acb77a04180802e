#include "core/formats/hlo/text/attributes/attribute_values.h"

#include <strings.h>

#include "core/formats/hlo/text/attributes/aliases.h"
#include "core/formats/hlo/text/attributes/annotations.h"
#include "core/formats/hlo/text/attributes/mesh.h"
#include "core/formats/hlo/text/attributes/metadata.h"
#include "core/formats/hlo/text/attributes/shardings.h"
#include "core/formats/hlo/text/attributes/windows.h"
#include "core/formats/hlo/text/literals.h"
#include "core/formats/hlo/text/numbers.h"
#include "core/support/format.h"
#include "core/support/nearest.h"

namespace hlocheck::hlo {
namespace {

[[noreturn]] void FailOnEnumerator(Parser& in, const AttributeInfo& info) {
  std::string choices;
  bool is_slip = false;
  const Span word = in.PeekWord();
  for (std::string_view rest = info.enumerators; !rest.empty();) {
    const std::string_view choice = PopWord(rest);
    choices += Format("{}`{}`", choices.empty() ? "" : rest.empty() ? " or " : ", ", choice);
    is_slip |= IsSlipFor(in.Text(word), choice);
  }
  if (word.empty()) in.Unexpected(choices);
  in.builder()
      .ReportUnknown(ReaderRule::kAttributeValue, word, is_slip ? "" : in.Text(word),
                     Format("`{}` cannot be {}", info.name, in.Quote(word)))
      .help = Format("write {}", choices);
  throw Abandoned{};
}

AttributeId ReadEnumerator(Parser& in, const AttributeInfo& info) {
  const std::string_view written = in.Text(in.PeekWord());
  for (std::string_view rest = info.enumerators; !rest.empty();) {
    const std::string_view word = PopWord(rest);
    if (word == written) return in.builder().AddString(in.EatWord());
    if (info.syntax != Syntax::kWord && word.size() == written.size() &&
        strncasecmp(word.data(), written.data(), word.size()) == 0) {
      in.EatWord();
      return in.builder().AddString(in.builder().AddText(word));
    }
  }
  FailOnEnumerator(in, info);
}

AttributeId ReadBools(Parser& in) {
  std::vector<int64_t> values;
  const auto read_one = [&] { values.push_back(in.ExpectBool() ? 1 : 0); };
  if (in.Peek() == '{') {
    in.List('{', '}', read_one);
  } else {
    read_one();
  }
  return in.builder().AddIntList(values);
}

// `{...}` with `count` numbers or, if the rest are ignored, with at least that many.
AttributeId ReadCountedInts(Parser& in, const AttributeInfo& info, size_t count,
                            std::string_view wanted) {
  const uint32_t begin = in.offset();
  const std::span<const int64_t> ints = in.IntList('{', '}');
  if (info.syntax == Syntax::kSomeInts ? ints.size() < count : ints.size() != count) {
    in.Fail(ReaderRule::kAttributeValue, in.From(begin),
            Format("`{}` must {}, but has {}", info.name, wanted, in.Quote(in.From(begin))));
  }
  return in.builder().AddIntList(ints.first(count));
}

AttributeId ReadEntryLayout(Parser& in, ShapeReader& shapes) {
  std::vector<Entry> entries;
  in.Expect('{');
  ReadSignature(in, shapes, false, entries);
  in.Expect('}');
  return in.builder().AddDictionary(entries);
}

// kNone where there is nothing to keep under the attribute's own key.
AttributeId ReadValue(Parser& in, ShapeReader& shapes, const AttributeInfo& info,
                      std::vector<Entry>& entries) {
  Builder& builder = in.builder();
  // clang-format off
  switch (info.syntax) {
    case Syntax::kAnyCaseWord:
    case Syntax::kWord: return ReadEnumerator(in, info);
    case Syntax::kAnyCaseWords: return in.ListAttribute([&] { return ReadEnumerator(in, info); });
    case Syntax::kBool: return builder.AddBool(in.ExpectBool());
    case Syntax::kBools: return ReadBools(in);
    case Syntax::kDomain: return ReadDomain(in);
    case Syntax::kDonors: return ReadDonors(in);
    case Syntax::kEntryLayout: return ReadEntryLayout(in, shapes);
    case Syntax::kFloat: return builder.AddFloat(ExpectReal(in));
    case Syntax::kFrontendAttributes: return ReadFrontendAttributes(in);
    case Syntax::kInt: return builder.AddInt(in.ExpectInt());
    case Syntax::kInt32: return builder.AddInt(in.ExpectInt32());
    case Syntax::kIntLists: return in.ListAttribute([&] { return in.IntsAttribute(); });
    case Syntax::kInts: return in.IntsAttribute();
    case Syntax::kLiteral: return ReadShapedLiteral(in, shapes);
    case Syntax::kModuleAliases: return ReadModuleAliases(in);
    case Syntax::kOneInt:
    case Syntax::kSomeInts: return ReadCountedInts(in, info, 1, "name one dimension");
    case Syntax::kOperandAliases: return ReadOperandAliases(in);
    case Syntax::kOrigin: return ReadOrigin(in);
    case Syntax::kPairs:
      return in.ListAttribute([&] { return ReadCountedInts(in, info, 2, "list pairs"); });
    case Syntax::kReplicaGroups: return ReadReplicaGroups(in);
    case Syntax::kResultAccuracy: return ReadResultAccuracy(in);
    case Syntax::kShape: return shapes.ReadAttribute(ShapeUse::kRepeats);
    case Syntax::kShapes:
      return in.ListAttribute([&] { return shapes.ReadAttribute(ShapeUse::kRepeats); });
    case Syntax::kSharding: return ReadSharding(in);
    case Syntax::kSparsity: return ReadSparsity(in);
    case Syntax::kString: return in.StringAttribute();
    case Syntax::kStringOrJson: return in.StringOrJsonAttribute();
    case Syntax::kDimLabels: ReadDimLabels(in, entries); break;
    case Syntax::kPadding: ReadPadding(in, entries); break;
    case Syntax::kSlice: ReadSlice(in, entries); break;
    case Syntax::kWindow: ReadWindow(in, entries); break;
    case Syntax::kMetadata: SkipMetadata(in); break;
    case Syntax::kRecoveryTable: SkipRecoveryTable(in); break;
    case Syntax::kSkipped: in.SkipValue(); break;
    case Syntax::kStatistics: SkipStatistics(in); break;
    case Syntax::kCallee:
    case Syntax::kCallees:
    case Syntax::kPredecessors: break;
  }
  // clang-format on
  return kNone;
}

void SkipParameterName(Parser& in) {
  const bool has_percent = in.Peek() == '%';
  const Span name = in.ExpectName("a parameter's name and shape, as in `x: f32[4]`");
  if (in.Peek() != ':') return;
  if (has_percent || in.offset() != name.end) {
    in.Report(
        ReaderRule::kUnexpected, name,
        Format("a signature writes a parameter as `{}:`, with no `%` or space", in.Text(name)));
  }
  in.Advance(1);
}

}  // namespace

void ReadAttributeValue(Parser& in, ShapeReader& shapes, const AttributeInfo& info,
                        std::vector<Entry>& entries) {
  const AttributeId value = ReadValue(in, shapes, info, entries);
  if (value != kNone) entries.push_back({info.key, value});
}

void ReadSignature(Parser& in, ShapeReader& shapes, bool has_names, std::vector<Entry>& entries) {
  const ShapeUse use = has_names ? ShapeUse::kRepeats : ShapeUse::kValidated;
  // The items wait in `entries`, so that tiny computations need no allocation.
  const size_t first = entries.size();
  const auto read_item = [&](bool has_name) {
    const uint32_t begin = in.offset();
    if (has_name) SkipParameterName(in);
    const AttributeId type = shapes.ReadAttribute(use);
    entries.push_back(in.EntryFrom(begin, type));
  };
  const auto gather_items = [&](uint32_t begin, KeyId key) {
    const AttributeId list = in.builder().AddList(std::span(entries).subspan(first));
    entries.resize(first);
    return in.EntryFrom(begin, list, key);
  };
  uint32_t begin = in.offset();
  in.List('(', ')', [&] { read_item(has_names); });
  const Entry parameters = gather_items(begin, key::kParameterTypes);
  in.Expect("->");
  begin = in.offset();
  read_item(false);
  const Entry results = gather_items(begin, key::kResultTypes);
  entries.insert(entries.end(), {parameters, results});
}

}  // namespace hlocheck::hlo

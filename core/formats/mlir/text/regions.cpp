// Regions and blocks, and finding the next op after a mistake.
#include <algorithm>
#include <utility>

#include "core/formats/mlir/text/code_reader.h"
#include "core/ir/limits.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

void SkipBraces(Scanner& in) {
  size_t depth = 0;
  do {
    depth += in.Peek() == '{' ? 1 : in.Peek() == '}' ? -1 : 0;
    in.SkipToken();
  } while (depth != 0 && !in.AtEnd());
}

bool AtAlias(Scanner in) {
  return in.At("{-#") ||
         ((!in.EatName('#').empty() || !in.EatName('!').empty()) && in.Peek() == '=');
}

}  // namespace

void CodeReader::Recover(uint32_t from, Draft* draft) {
  const uint32_t mistake = in_.offset();
  const int indent = in_.IndentAt(from);
  // Counts the braces that are open at the mistake. The op's regions have all been read whole.
  int braces = 0;
  Scanner before = in_;
  before.Seek(std::max(from, draft != nullptr && draft->has_regions ? region_end_ : 0));
  for (; before.offset() < mistake; before.SkipToken()) {
    braces = std::max(braces + (before.Peek() == '{' ? 1 : before.Peek() == '}' ? -1 : 0), 0);
  }
  if (mistake == from) in_.SkipToken();
  while (!in_.AtEnd()) {
    const bool starts_line = in_.AtLineStart();
    // A region's brace may have been taken for a dictionary's, or a function's may be the mistake.
    const bool expects_body =
        draft != nullptr && !draft->has_regions &&
        (braces != 0 || (draft->info != nullptr && draft->info->regions == 1));
    if (draft != nullptr &&
        (AtRegion(in_) || (starts_line && expects_body && AtIndentedCode(*draft)))) {
      draft->arguments.clear();
      ReadRegion(*draft, RegionStyle::kSalvaged);
      braces = 0;
      continue;
    }
    if (starts_line && (AtOp(in_) || in_.Peek() == '^' || (depth_ == 0 && AtAlias(in_)))) return;
    if (starts_line && in_.Peek() == '%' && in_.IndentAt(in_.offset()) == indent) return;
    if (braces == 0 && AtAssignedOp(in_)) return;
    if (in_.Peek() == '}' && depth_ != 0) {
      const int own_indent = starts_line ? in_.IndentAt(in_.offset()) : -1;
      const bool is_outer = own_indent >= 0 && own_indent < indent;
      if (is_outer || (braces == 0 && (indent < 0 || own_indent == 0))) return;
    }

    braces = std::max(braces + (in_.Peek() == '{' ? 1 : in_.Peek() == '}' ? -1 : 0), 0);
    in_.SkipToken();
  }
  in_.Silence();
}

void CodeReader::BeginBlock(std::span<const Argument> arguments, bool has_guessed_types) {
  ValueId value = assembler_.BeginBlock(arguments).first;
  for (const Argument& argument : arguments) {
    // A skimmed op may name one argument twice.
    if (!has_guessed_types || !values_.IsDefined({{argument.name.begin - 1}, argument.name.end})) {
      values_.Define(argument.name, {value, 1}, has_guessed_types);
    }
    ++value;
  }
}

// `^name(%argument: type, ...):`
void CodeReader::ReadLabel() {
  const uint32_t begin = in_.offset();
  std::vector<Argument>& arguments = drafts_[depth_].arguments;
  arguments.clear();
  try {
    const Span name = in_.EatName('^');
    if (name.empty()) in_.Unexpected("a block's name, such as `^bb0`");
    scope_.labels.push_back(name);
    if (in_.Peek() == '(') in_.List('(', ')', [&] { arguments.push_back(ReadArgument()); });
    in_.Expect(':');
  } catch (const Abandoned&) {
    scope_.lacks_names = true;
    Recover(begin, nullptr);
  }
  BeginBlock(arguments);
}

void CodeReader::CheckLabels() {
  const auto text = [&](Span span) { return in_.Text(span); };
  std::ranges::stable_sort(scope_.labels, {}, text);
  for (size_t i = 1; i < scope_.labels.size(); ++i) {
    if (text(scope_.labels[i - 1]) != text(scope_.labels[i])) continue;
    in_.Report(ReaderRule::kRedefinition, scope_.labels[i],
               Format("the block {} is defined twice", in_.Quote(scope_.labels[i])))
        .notes.push_back({scope_.labels[i - 1], "first defined here"});
  }
  for (const Span successor : scope_.successors) {
    if (scope_.lacks_names || std::ranges::binary_search(scope_.labels, text(successor), {}, text))
      continue;
    in_.Report(ReaderRule::kRegion, successor,
               Format("this region has no block {}", in_.Quote(successor)));
  }
}

// Only `}` can follow a terminator, so an op that is indented less is likely the owner's neighbour.
bool CodeReader::LacksClosingBrace() {
  if (in_.AtEnd()) return true;
  const std::vector<Op>& ops = in_.module().ops;
  if (ops.empty() || ops.back().opcode != opcode::kReturn) return false;
  const OpId last = assembler_.last_op();
  if (last == kNone || in_.module().ops[last].opcode != opcode::kReturn) return false;
  const int indent = in_.IndentAt(in_.offset());
  return !AtOp(in_) || in_.AtWord("func.func") ||
         (indent >= 0 && indent < in_.IndentAt(in_.module().op_sources[last].whole.begin));
}

// Whether a body starts here, by the look of it, whatever has become of its brace.
bool CodeReader::AtIndentedCode(const Draft& owner) const {
  const int indent = in_.IndentAt(in_.offset());
  const int owner_indent = in_.IndentAt(owner.begin);
  if (indent < 0 || owner_indent < 0) return false;
  return in_.Peek() == '^' ? indent >= owner_indent
                           : indent > owner_indent && AtOp(in_) && !in_.AtWord("func.func");
}

void CodeReader::ReadRegion(Draft& owner, RegionStyle style) {
  const uint32_t begin = in_.offset();
  if (in_.Peek() != '{') {
    if (style != RegionStyle::kSalvaged) in_.ReportUnexpected("`{`");
    if (!AtIndentedCode(owner) && (style != RegionStyle::kCustom || !in_.AtWord("func.func")))
      throw Abandoned{};
    owner.is_malformed = true;
  }
  owner.has_regions = true;
  if (depth_ == kMaxRegionDepth) {
    in_.Report(ReaderRule::kRegionDepth, {begin, begin + 1},
               Format("regions are nested more than {} deep", kMaxRegionDepth));
    owner.is_malformed = true;
    SkipBraces(in_);
    region_end_ = in_.last_end();
    return;
  }
  in_.Eat('{');
  const bool is_salvaged = style == RegionStyle::kSalvaged;
  Scope outer = std::exchange(scope_, {});
  scope_.is_function = is_salvaged || style == RegionStyle::kFunction ||
                       (style == RegionStyle::kGeneric && outer.is_function);
  scope_.is_foreign = style == RegionStyle::kForeign;
  scope_.lacks_names = is_salvaged || outer.lacks_names;
  const bool lacked_names = scope_.lacks_names;
  if (++depth_ == drafts_.size()) drafts_.emplace_back();
  assembler_.BeginRegion();
  if (!owner.arguments.empty() ||
      (in_.Peek() != '^' && (in_.Peek() != '}' || style != RegionStyle::kGeneric))) {
    if (in_.Peek() == '^')
      in_.ReportUnexpected("an op, since this block's arguments are named above");
    BeginBlock(owner.arguments, style == RegionStyle::kForeign);
  }
  bool is_whole = !is_salvaged;
  while (in_.Peek() != '}') {
    if (in_.Peek() == '^') {
      ReadLabel();
    } else if (LacksClosingBrace() ||
               (in_.Peek() != '%' && AtAlias(in_) && in_.IndentAt(in_.offset()) == 0)) {
      in_.ReportUnexpected("`}`");
      is_whole = false;
      break;
    } else if (!repeats_.Read(scope_.is_function)) {
      ReadOp();
    }
  }
  const OpId last = assembler_.last_op();
  if (style == RegionStyle::kImplicitReturn && is_whole &&
      (last == kNone || in_.module().ops[last].opcode != opcode::kReturn)) {
    assembler_.BeginOp(FindOp("sdy.return"), {});
    assembler_.EndOp({.whole = in_.NextToken(), .flags = HLOCHECK_OP_IMPLICIT});
  }
  in_.Eat('}');
  if (scope_.labels.size() > 1 || !scope_.successors.empty()) CheckLabels();
  assembler_.EndRegion(in_.From(begin), is_whole && scope_.lacks_names == lacked_names);
  region_end_ = in_.last_end();
  --depth_;
  scope_ = std::move(outer);
}

void CodeReader::ReadRegionList(Draft& owner) {
  in_.Expect('(');
  do {
    ReadRegion(owner, RegionStyle::kGeneric);
  } while (in_.Eat(','));
  in_.ExpectListEnd(')');
}

}  // namespace hlocheck::stablehlo

#include "core/formats/hlo/text/shapes.h"

#include <hlocheck/sdk/detail/compatibility.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/formats/hlo/text/layouts.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

// Where the array shape that comes next ends, if it is written as XLA prints it.
[[gnu::always_inline]] inline Span GuessArraySpelling(const Scanner& in) {
  const char* last = FindNearby<']'>(in.at());
  if (last != nullptr && last[1] == '{') last = FindNearby<'}'>(last);
  if (last == nullptr) return {};
  return {in.offset(), in.Offset(last + 1)};
}

// `b(f32[4])`, and not the start of `b(x)`.
bool AtBuffer(const Scanner& in) { return in.AtWord("b") && in.After(1).Peek() == '('; }

}  // namespace

bool AtShape(const Scanner& in) {
  if (in.Peek() == '(') return true;
  const Span word = in.PeekWord();
  return !word.empty() && (in.After(word.size()).Peek() == '[' || AtBuffer(in));
}

bool AreCompatible(const Module& module, TypeId a, TypeId b) {
  if (a == b || a == kUnknownType || b == kUnknownType) return true;
  return sdk::detail::AreCompatible(
      module.types[a], module.types[b], module.ids.data(), module.ints.data(),
      [&](TypeId m, TypeId n) { return AreCompatible(module, m, n); });
}

Shape MemberOf(const Module& module, Shape tuple, size_t index) {
  return {module.Ids(module.types[tuple.type].members)[index],
          module.Ids(module.layouts[tuple.layout].members)[index]};
}

AttributeId ShapeReader::ReadAttribute(ShapeUse use) {
  const Shape shape = Read(use);
  return in_.builder().AddType(shape.type, shape.layout);
}

Shape ShapeReader::Read(ShapeUse use, uint32_t depth) {
  if (in_.Peek() == '(') return depth == 0 ? ReadOuterTuple() : ReadTuple(depth);
  const Span guess = GuessArraySpelling(in_);
  if (const Shape* known = known_.Find(guess)) {
    const Scanner after = in_.After(guess.size());
    if (!AtLayout(after)) {
      static_cast<Scanner&>(in_) = after;
      return *known;
    }
  }
  return ReadNew(guess, use, depth);
}

Shape ShapeReader::ReadNew(Span guess, ShapeUse use, uint32_t depth) {
  if (AtBuffer(in_)) return ReadBuffer(depth);
  bool is_flawless = true;
  const Shape shape = ReadArray(use, is_flawless);
  if (is_flawless && shape.type != kUnknownType && in_.last_end() == guess.end) {
    known_.Add(guess, shape);
  }
  return shape;
}

// Up to the `)` that closes the `(` that comes next, if that is on the same line.
Span ShapeReader::GuessTupleSpelling() {
  const char* limit = in_.at() + std::min<size_t>(bytes_to_guess_, in_.end() - in_.at());
  const char* at = in_.at();
  size_t depth = 0;
  for (;; ++at) {
    at = FindByte(at, limit, [](Chunk chunk) { return ((chunk | 1) == ')') | (chunk <= '\n'); });
    if (at >= limit || (*at != '(' && *at != ')')) break;
    depth += *at == '(' ? 1 : -1;
    if (depth == 0) break;
  }
  bytes_to_guess_ -= std::min(at, limit) - in_.at();
  return at < limit && depth == 0 ? Span{in_.offset(), in_.Offset(at + 1)} : Span{};
}

// The state of a loop is spelled many times, and can have thousands of members.
Shape ShapeReader::ReadOuterTuple() {
  const Span guess = GuessTupleSpelling();
  if (const Shape* known = known_.Find(guess)) {
    in_.Seek(guess.end);
    return *known;
  }
  const size_t finding_count = in_.module().findings.size();
  const Shape tuple = ReadTuple(0);
  if (in_.module().findings.size() == finding_count && in_.last_end() == guess.end) {
    known_.Add(guess, tuple);
  }
  return tuple;
}

Shape ShapeReader::ReadTuple(uint32_t depth) {
  if (depth >= kMaxTupleDepth) {
    in_.Fail(ReaderRule::kTupleDepth, {in_.offset(), in_.offset() + 1},
             Format("tuples are nested deeper than the limit of {}", kMaxTupleDepth));
  }
  if (depth == 0) members_.clear();
  const size_t first = members_.size();
  in_.List('(', ')', [&] { members_.push_back(Read(ShapeUse::kValidated, depth + 1)); });
  const Shape tuple = MakeTuple(std::span(members_).subspan(first));
  members_.resize(first);
  return tuple;
}

Shape ShapeReader::ReadBuffer(uint32_t depth) {
  in_.EatWord();
  in_.Expect('(');
  if (in_.Peek() == '(' || AtBuffer(in_)) in_.Unexpected("the shape of the array in the buffer");
  const uint32_t begin = in_.offset();
  const Shape array = Read(ShapeUse::kValidated, depth);
  const Span span = in_.From(begin);
  in_.Expect(')');
  return array.type == kUnknownType ? array : MakeBuffer(array, span);
}

Shape ShapeReader::ReadArray(ShapeUse use, bool& is_flawless) {
  const Span name = in_.PeekWord();
  if (!AtShape(in_)) in_.Unexpected("a shape, such as `f32[2,3]`");
  in_.EatWord();
  if (in_.Text(name) == "token" || in_.Text(name) == "opaque") return ReadDimensionless(name);
  const ElementId element = FindElementType(name);
  const std::optional<uint64_t> dynamic_dims = ReadDimensions();
  const Span array = in_.From(name.begin);
  Shape shape;
  if (element != kNone && dynamic_dims) shape = MakeArray(element, dims_, *dynamic_dims, array);
  if (!AtLayout(in_)) return shape;

  const uint32_t begin = in_.offset();
  WrittenLayout layout = ReadLayout(in_, dims_);
  if (shape.type == kUnknownType) return shape;
  if (layout.rank != dims_.size()) {
    in_.Report(ReaderRule::kLayout, in_.From(begin),
               Format("the layout {} is for rank {}, but {} has rank {}",
                      in_.Quote(in_.From(begin)), layout.rank, in_.Quote(array), dims_.size()))
        .help = "list each dimension once, from minor to major, or leave the layout out";
    return {};
  }
  is_flawless = layout.flaw.empty();
  if (!is_flawless && use != ShapeUse::kRepeats) {
    in_.Report(use == ShapeUse::kValidated ? ReaderRule::kLayout : ReaderRule::kImpossibleLayout,
               layout.flaw_span, std::move(layout.flaw));
  }
  return {shape.type, layout.id};
}

Shape ShapeReader::ReadDimensionless(Span name) {
  if (!in_.IntList('[', ']').empty()) {
    in_.Report(ReaderRule::kShape, in_.From(name.begin),
               Format("{} cannot have dimensions", in_.Quote(name)))
        .help = Format("write `{}[]`", in_.Text(name));
    return {};
  }
  if (in_.Text(name) == "token") return MakeToken();
  return {in_.builder().InternType({.kind = HLOCHECK_TYPE_OPAQUE})};
}

ElementId ShapeReader::FindElementType(Span name) {
  const ElementId element = FindElement(Dialect::kHlo, in_.Text(name));
  if (element != kNone) return element;
  Finding& finding =
      in_.Report(ReaderRule::kShape, name, Format("unknown element type {}", in_.Quote(name)));
  const ElementId as_mlir = FindElement(Dialect::kStablehlo, in_.Text(name));
  if (as_mlir != kNone && !Elements()[as_mlir].hlo_name.empty()) {
    finding.help = Format("HLO calls it `{}`", Elements()[as_mlir].hlo_name);
    return kNone;
  }
  std::vector<std::string_view> names{"token"};
  for (const ElementInfo& info : Elements()) names.push_back(info.hlo_name);
  in_.Suggest(finding, names);
  // New releases bring narrow floats, which are all a letter away from each other.
  if (in_.Text(name).starts_with('f') && in_.Text(name).find('e') != std::string_view::npos) {
    finding.unknown_name = in_.Text(name);
  }
  return kNone;
}

std::optional<uint64_t> ShapeReader::ReadDimensions() {
  dims_.clear();
  uint64_t dynamic_dims = 0;
  bool is_valid = true;
  in_.List('[', ']', [&] {
    const uint32_t begin = in_.offset();
    const bool is_unbounded = in_.Eat('?');
    if (is_unbounded || in_.Eat("<=")) dynamic_dims |= uint64_t{1} << dims_.size() % kMaxRank;
    dims_.push_back(is_unbounded ? HLOCHECK_UNBOUNDED : in_.ExpectInt());
    if (is_unbounded || dims_.back() >= 0 || !is_valid) return;
    is_valid = false;
    in_.Report(ReaderRule::kShape, in_.From(begin),
               Format("a dimension cannot have the size {}", in_.Quote(in_.From(begin))))
        .help = "sizes run from 0 to 2^63 - 1; a dynamic one is written `<=N` or `?`";
  });
  return is_valid ? std::optional(dynamic_dims) : std::nullopt;
}

Shape ShapeMaker::MakeArray(ElementId element, std::span<const int64_t> dims, uint64_t dynamic_dims,
                            Span span) {
  if (dims.size() > kMaxRank) {
    builder_.Report(ReaderRule::kRank, span,
                    Format("rank {} is over the limit of {}", dims.size(), kMaxRank));
    return {};
  }
  const TypeId type = builder_.InternType({HLOCHECK_TYPE_ARRAY, element, dims, dynamic_dims});
  if (type == kNone) {
    builder_.Report(
        ReaderRule::kArraySize, span,
        Format("the size of {} is over the limit of 2^63 - 1 bytes",
               builder_.module().is_text ? Excerpt(builder_.module().Text(span)) : "an array"));
    return {};
  }
  std::array<int64_t, kMaxRank> order{};
  std::iota(order.rbegin(), order.rend(), 0);
  return {type, builder_.InternLayout({.minor_to_major = std::span(order).last(dims.size())})};
}

Shape ShapeMaker::MakeTuple(std::span<const Shape> members) {
  ids_.clear();
  for (const Shape& member : members) ids_.push_back(member.type);
  const TypeId type = builder_.InternType({.kind = HLOCHECK_TYPE_TUPLE, .members = ids_});
  if (type == kUnknownType) return {};
  std::ranges::transform(members, ids_.begin(), &Shape::layout);
  return {type, builder_.InternLayout({.members = ids_})};
}

Shape ShapeMaker::MakeToken() { return {builder_.InternType({.kind = HLOCHECK_TYPE_TOKEN})}; }

Shape ShapeMaker::MakeBuffer(Shape array, Span span) {
  const Module& module = builder_.module();
  const Type type = module.types[array.type];
  if (type.kind != HLOCHECK_TYPE_ARRAY) {
    builder_.Report(
        ReaderRule::kShape, span,
        Format("a buffer holds an array, not {}", Excerpt(TypeText(module, array.type))));
    return {};
  }
  const std::vector<int64_t> dims(module.Ints(type.dims).begin(), module.Ints(type.dims).end());
  return {builder_.InternType({HLOCHECK_TYPE_BUFFER, type.element, dims, type.dynamic_dims}),
          array.layout};
}

}  // namespace hlocheck::hlo

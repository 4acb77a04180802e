#include "core/formats/hlo/proto/shapes.h"

#include <algorithm>
#include <string>

#include "core/formats/hlo/proto/fields.h"
#include "core/ir/limits.h"
#include "core/ir/type_text.h"
#include "core/ir/vocabulary.h"
#include "core/support/excerpt.h"
#include "core/support/format.h"

namespace hlocheck::proto {
namespace {

enum : int64_t { kTupleType = 13, kOpaqueType = 14, kTokenType = 17, kBufferType = 34 };

// The size of an unbounded dimension, and of a tile's dimension that text writes `*`.
constexpr int64_t kNoSize = INT64_MIN;

std::string WithCommas(const Ints& numbers) {
  std::string text;
  for (const int64_t number : numbers) {
    if (!text.empty()) text += ',';
    text += number == kNoSize ? "*" : std::to_string(number);
  }
  return text;
}

bool ListsEachOnce(const Ints& order, size_t rank) {
  std::bitset<kMaxRank> seen;
  for (const int64_t dim : order) {
    if (static_cast<uint64_t>(dim) < rank) seen[dim] = true;
  }
  return order.size() == rank && seen.count() == rank;
}

}  // namespace

std::span<const Primitive> Primitives() {
  using namespace element;
  static constexpr Primitive kPrimitives[] = {
      {1, kPred, 2},         {2, kS8, 15},          {3, kS16, 17},       {4, kS32, 4},
      {5, kS64, 5},          {6, kU8, 3},           {7, kU16, 16},       {8, kU32, 6},
      {9, kU64, 7},          {10, kF16, 11},        {11, kF32, 8},       {12, kF64, 9},
      {15, kC64, 12},        {16, kBf16, 13},       {18, kC128, 18},     {19, kF8e5m2, 19},
      {20, kF8e4m3fn, 20},   {21, kS4, 21},         {22, kU4, 22},       {23, kF8e4m3b11fnuz, 23},
      {24, kF8e5m2fnuz, 24}, {25, kF8e4m3fnuz, 25}, {26, kS2, 26},       {27, kU2, 27},
      {28, kF8e4m3, 28},     {29, kF8e3m4, 29},     {30, kS1, 30},       {31, kU1, 31},
      {32, kF4e2m1fn, 32},   {33, kF8e8m0fnu, 33},  {35, kF6e3m2fn, 35}, {36, kF6e2m3fn, 36},
  };
  return kPrimitives;
}

hlo::Shape ShapeDecoder::Decode(std::string_view bytes) {
  const Span span = SpanOf(builder_.module(), bytes);
  if (const hlo::Shape* known = known_.Find(span)) return *known;
  const hlo::Shape shape = DecodeAtDepth(Message(bytes), 0);
  known_.Add(span, shape);
  return shape;
}

AttributeId ShapeDecoder::DecodeAttribute(std::string_view bytes) {
  const hlo::Shape shape = Decode(bytes);
  return builder_.AddType(shape.type, shape.layout);
}

hlo::Shape ShapeDecoder::DecodeAtDepth(const Message& shape, uint32_t depth) {
  const int64_t number = shape.Int(of_shape::kElementType);
  if (number == kTokenType) return maker_.MakeToken();
  if (number == kOpaqueType) return {builder_.InternType({.kind = HLOCHECK_TYPE_OPAQUE})};
  const std::span<const Primitive> primitives = Primitives();
  const auto primitive = std::ranges::find(primitives, number, &Primitive::number);
  if (primitive == primitives.end() && number != kTupleType && number != kBufferType) {
    if (number == 0)
      Fail(builder_, ReaderRule::kShape, shape, "a shape is missing, or has no element type");
    FailOnUnknown(builder_, ReaderRule::kShape, shape,
                  Format("unknown element type, with the number {}", number));
  }
  const hlo::Shape made = primitive == primitives.end() ? DecodeGroup(shape, depth)
                                                        : DecodeArray(shape, primitive->element);
  if (made.type == kUnknownType) throw hlo::Abandoned{};
  return made;
}

// An array means the same at any depth.
hlo::Shape ShapeDecoder::DecodeMember(std::string_view bytes, uint32_t depth) {
  const Module& module = builder_.module();
  const auto is_array = [&](hlo::Shape shape) {
    return module.types[shape.type].kind == HLOCHECK_TYPE_ARRAY;
  };
  const Span span = SpanOf(module, bytes);
  if (const hlo::Shape* known = known_.Find(span); known != nullptr && is_array(*known)) {
    return *known;
  }
  const hlo::Shape shape = DecodeAtDepth(Message(bytes), depth);
  if (is_array(shape)) known_.Add(span, shape);
  return shape;
}

hlo::Shape ShapeDecoder::DecodeGroup(const Message& shape, uint32_t depth) {
  if (depth >= kMaxTupleDepth) {
    Fail(builder_, ReaderRule::kTupleDepth, shape,
         Format("tuples are nested deeper than the limit of {}", kMaxTupleDepth));
  }
  std::vector<hlo::Shape> members;
  shape.EachBytes(of_shape::kMembers, [&](std::string_view member) {
    members.push_back(DecodeMember(member, depth + 1));
  });
  if (shape.Int(of_shape::kElementType) == kTupleType) return maker_.MakeTuple(members);
  if (members.size() != 1) {
    Fail(builder_, ReaderRule::kShape, shape,
         Format("a buffer holds one array, but this one has {}", members.size()));
  }
  return maker_.MakeBuffer(members[0], SpanOf(builder_.module(), shape.bytes()));
}

hlo::Shape ShapeDecoder::DecodeArray(const Message& shape, ElementId element) {
  shape.ReadInts(of_shape::kDimensions, dims_);
  const Ints& is_dynamic = shape.ReadInts(of_shape::kIsDynamic, ints_);
  if (!is_dynamic.empty() && is_dynamic.size() != dims_.size()) {
    Fail(builder_, ReaderRule::kShape, shape,
         Format("a shape has rank {}, but says of {} dimensions whether they are dynamic",
                dims_.size(), is_dynamic.size()));
  }
  uint64_t dynamic_dims = 0;
  for (size_t i = 0; i < dims_.size(); ++i) {
    const bool varies = !is_dynamic.empty() && is_dynamic[i] != 0;
    if (varies) dynamic_dims |= uint64_t{1} << i % kMaxRank;
    if (varies && dims_[i] == kNoSize) {
      dims_[i] = HLOCHECK_UNBOUNDED;
    } else if (dims_[i] < 0) {
      Fail(builder_, ReaderRule::kShape, shape,
           Format("a dimension cannot have the size {}", dims_[i]));
    }
  }
  hlo::Shape array =
      maker_.MakeArray(element, dims_, dynamic_dims, SpanOf(builder_.module(), shape.bytes()));
  if (array.type != kUnknownType && shape.Has(of_shape::kLayout)) {
    array.layout = DecodeLayout(shape.Child(of_shape::kLayout), array.type);
  }
  return array;
}

// XLA's text parser lets an impossible layout through, but its proto reader does not.
LayoutId ShapeDecoder::DecodeLayout(const Message& layout, TypeId type) {
  const Ints& order = layout.ReadInts(of_layout::kMinorToMajor, ints_);
  if (!ListsEachOnce(order, dims_.size())) {
    Fail(builder_, ReaderRule::kLayout, layout,
         Format("the layout {} must name each dimension of `{}` once",
                Excerpt(Format("{{{}}}", WithCommas(order))), TypeText(builder_.module(), type)));
  }
  const int64_t element_bits = layout.Int(of_layout::kElementBits);
  if (element_bits < 0 || layout.Int(of_layout::kTailAlignment) < 0) {
    Fail(builder_, ReaderRule::kLayout, layout,
         "a layout's element size and tail padding alignment cannot be negative");
  }
  return builder_.InternLayout({.minor_to_major = order,
                                .memory_space = layout.Int(of_layout::kMemorySpace),
                                .element_bits = element_bits,
                                .details = DecodeLayoutDetails(layout)});
}

// Spelled as in text, which is how plugins see them.
AttributeId ShapeDecoder::DecodeLayoutDetails(const Message& layout) {
  std::string tiles;
  layout.Each(of_layout::kTiles, [&](const Message& tile) {
    const Ints sizes = tile.IntsOf(1);
    if (sizes.empty() ||
        std::ranges::any_of(sizes, [](int64_t size) { return size < 1 && size != kNoSize; })) {
      Fail(builder_, ReaderRule::kLayout, tile,
           Format("a tile needs sizes of at least 1, but has `({})`", WithCommas(sizes)));
    }
    tiles += Format("({})", WithCommas(sizes));
  });
  std::string splits;
  layout.Each(of_layout::kSplits, [&](const Message& split) {
    splits += Format("({}:{})", split.Int(1), WithCommas(split.IntsOf(2)));
  });
  const int64_t alignment = layout.Int(of_layout::kTailAlignment);
  const int64_t prefix = layout.Int(of_layout::kPrefixBytes);

  std::vector<Entry> details;
  const auto add = [&](std::string_view letters, std::string_view text) {
    if (text.empty()) return;
    details.push_back({builder_.InternKey(builder_.AddText(letters)),
                       builder_.AddString(builder_.AddText(text), AttributeKind::kOpaque)});
  };
  add("T", tiles);
  if (alignment > 1) add("L", Format("({})", alignment));
  add("SC", splits);
  if (prefix != 0) add("M", Format("({})", prefix));
  return details.empty() ? kNone : builder_.AddDictionary(details);
}

}  // namespace hlocheck::proto

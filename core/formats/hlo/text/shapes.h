#pragma once

#include <span>
#include <vector>

#include "core/formats/hlo/text/parser.h"
#include "core/formats/scanning/spelling_table.h"

namespace hlocheck::hlo {

// Its type is unknown if it is not valid, and that has been reported.
struct Shape {
  TypeId type = kUnknownType;
  LayoutId layout = kNone;
};

// What an impossible layout, such as `{0,0}`, earns in a shape.
enum class ShapeUse {
  kValidated,  // An error: in the entry layout, and inside any tuple or buffer.
  kDeclares,   // A warning.
  kRepeats,    // Nothing: it only restates a shape that is declared elsewhere.
};

// Whether a shape comes next, where a name or an opcode could too.
bool AtShape(const Scanner& in);

// Whether two types are the same but for which dimensions are dynamic.
bool AreCompatible(const Module& module, TypeId a, TypeId b);

// Member `index` of a tuple.
Shape MemberOf(const Module& module, Shape tuple, size_t index);

class ShapeMaker {
 public:
  explicit ShapeMaker(Builder& builder) : builder_(builder) {}

  // With the default layout. Unknown, with a finding at `span`, if it is over a limit.
  Shape MakeArray(ElementId element, std::span<const int64_t> dims, uint64_t dynamic_dims,
                  Span span);
  Shape MakeTuple(std::span<const Shape> members);
  Shape MakeToken();
  // Of an array whose type is known. Unknown, with a finding at `span`, if it is no array.
  Shape MakeBuffer(Shape array, Span span);

 private:
  Builder& builder_;
  std::vector<Id> ids_;
};

class ShapeReader : public ShapeMaker {
 public:
  explicit ShapeReader(Parser& in)
      : ShapeMaker(in.builder()),
        in_(in),
        known_(in.module().input.bytes()),
        bytes_to_guess_(2 * in.module().input.bytes().size()) {}

  Shape Read(ShapeUse use) { return Read(use, 0); }
  // The same, as a type attribute.
  AttributeId ReadAttribute(ShapeUse use);

 private:
  Shape Read(ShapeUse use, uint32_t depth);
  // `guess` is a spelling that has not been met before.
  [[gnu::noinline]] Shape ReadNew(Span guess, ShapeUse use, uint32_t depth);
  Span GuessTupleSpelling();
  [[gnu::noinline]] Shape ReadOuterTuple();
  [[gnu::noinline]] Shape ReadTuple(uint32_t depth);
  Shape ReadBuffer(uint32_t depth);
  Shape ReadArray(ShapeUse use, bool& is_flawless);
  Shape ReadDimensionless(Span name);
  ElementId FindElementType(Span name);
  // Into `dims_`. Gives the dynamic ones, or nothing if a size is negative.
  std::optional<uint64_t> ReadDimensions();

  Parser& in_;
  SpellingCache<Shape> known_;
  size_t bytes_to_guess_;  // Else many broken tuples on one line would take quadratic time.
  std::vector<int64_t> dims_;
  std::vector<Shape> members_;  // Of every tuple that is open.
};

}  // namespace hlocheck::hlo

#include "core/formats/hlo/text/ops/inference.h"

#include <hlocheck/sdk/detail/result_shapes.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace hlocheck::hlo {
namespace {

namespace results = sdk::detail;
using results::DimsView;
using results::EntryAt;
using results::ResultDims;

// Reads the op's operands and attributes for the arithmetic that the shape plugin also uses.
class Inference {
 public:
  Inference(const Module& module, ShapeMaker& shapes, const Draft& draft)
      : module_(module), shapes_(shapes), draft_(draft) {}

  std::optional<Shape> Result() {
    if (IsBeyondXla()) return {};
    // clang-format off
    switch (draft_.opcode) {
      case opcode::kAddDependency: case opcode::kBatchNormInference: case opcode::kCholesky:
      case opcode::kCopy: case opcode::kDomain: case opcode::kReverse:
      case opcode::kSelectAndScatter: case opcode::kWhile: return Operand(0);
      case opcode::kClamp: case opcode::kTriangularSolve: return Operand(1);
      case opcode::kSelect: return Widest(1);
      case opcode::kCall: case opcode::kComposite: case opcode::kConditional: return CalleeResult();
      case opcode::kCompare: case opcode::kIsFinite: return Array(element::kPred, DimsOf(0));
      case opcode::kAbs: case opcode::kImag: case opcode::kReal: return RealPart();
      case opcode::kPartitionId: case opcode::kReplicaId: return Array(element::kU32, {});
      case opcode::kAfterAll: return shapes_.MakeToken();
      case opcode::kBatchNormGrad: case opcode::kBatchNormTraining:
        return shapes_.MakeTuple({{Operand(0), Operand(1), Operand(1)}});
      case opcode::kBroadcast: return Broadcast();
      case opcode::kComplex:
        return Array(ElementOf(0) == element::kF64 ? element::kC128 : element::kC64, DimsOf(0));
      case opcode::kConcatenate: return Concatenate();
      case opcode::kConvolution: return Convolution();
      case opcode::kDot: case opcode::kRaggedDot: return Dot();
      case opcode::kFft: return Fft();
      case opcode::kGather: return Gather();
      case opcode::kGetDimensionSize: return Array(element::kS32, {});
      case opcode::kGetTupleElement: return TupleElement();
      case opcode::kMap: return Array(ArrayType(CalleeResult()).element, DimsOf(0));
      case opcode::kPad: return Pad();
      case opcode::kReduce: return Reduce();
      case opcode::kReduceWindow: return Array(ElementOf(1), Windowed(DimsOf(0)).view());
      case opcode::kScan: return Scan();
      case opcode::kScatter: return OneOrTuple(Operands(draft_.operands.size() / 2));
      case opcode::kSetDimensionSize: return SetDimensionSize();
      case opcode::kSort: return OneOrTuple(Operands(draft_.operands.size()));
      case opcode::kTopk: return Topk();
      case opcode::kTranspose: return Transpose();
      case opcode::kTuple: return shapes_.MakeTuple(Operands(draft_.operands.size()));
      case opcode::kConvert: case opcode::kReducePrecision: case opcode::kStochasticConvert:
        return {};
      default: break;
    }
    // clang-format on
    if ((Opcodes()[draft_.opcode].traits & HLOCHECK_TRAIT_ELEMENTWISE) == 0) return {};
    return Widest(0);
  }

 private:
  // XLA infers these ops' shapes only in their plainest form.
  bool IsBeyondXla() const {
    switch (draft_.opcode) {
      case opcode::kMap:
        return draft_.attributes.Find(key::kDimensions) == nullptr;
      case opcode::kReduceWindow:
        return draft_.operands.size() > 2;
      default:
        return false;
    }
  }

  template <class Items>
  static auto& At(Items&& items, int64_t index) {
    if (index < 0 || index >= std::ssize(items)) throw NoShapeFits{};
    return items[index];
  }

  static int64_t Sized(results::Wide size) {
    if (!results::FitsSize(size)) throw NoShapeFits{};
    return static_cast<int64_t>(size);
  }

  static ResultDims CopyOf(const DimsView& array) {
    ResultDims dims;
    dims.AddAll(array);
    return dims;
  }

  Shape Operand(int64_t index) const {
    const Value& value = module_.values[At(draft_.operands, index)];
    return {value.type, value.layout};
  }

  std::vector<Shape> Operands(size_t count) const {
    std::vector<Shape> shapes(count);
    for (size_t i = 0; i < count; ++i) shapes[i] = Operand(i);
    return shapes;
  }

  Shape CalleeResult() const {
    const Computation& callee = module_.computations[At(draft_.attributes.callees, 0).id];
    const Value& value = module_.values[At(module_.Ids(callee.results), 0)];
    return {value.type, value.layout};
  }

  Type ArrayType(Shape shape) const {
    if (module_.types[shape.type].kind != HLOCHECK_TYPE_ARRAY) throw NoShapeFits{};
    return module_.types[shape.type];
  }

  // Lasts until the next shape is made.
  DimsView DimsOf(Shape shape) const {
    const Type type = ArrayType(shape);
    return {module_.Ints(type.dims), type.dynamic_dims};
  }
  DimsView DimsOf(int64_t operand) const { return DimsOf(Operand(operand)); }
  ElementId ElementOf(int64_t operand) const { return ArrayType(Operand(operand)).element; }

  // Empty if it is absent.
  std::span<const int64_t> Ints(KeyId key) const {
    const Entry* entry = draft_.attributes.Find(key);
    return module_.Ints(entry != nullptr ? module_.attributes[entry->value].items : Range{});
  }
  int64_t Int(KeyId key) const {
    const Entry* entry = draft_.attributes.Find(key);
    return entry != nullptr ? module_.attributes[entry->value].integer : 0;
  }

  ElementId Wider(ElementId a, ElementId b) const {
    return results::IsWider(module_.elements[b], module_.elements[a]) ? b : a;
  }

  bool IsTuple(Shape shape) const { return module_.types[shape.type].kind == HLOCHECK_TYPE_TUPLE; }

  // A tuple's members, or any other shape alone.
  std::vector<Shape> Parts(Shape shape) const {
    if (!IsTuple(shape)) return {shape};
    std::vector<Shape> parts(module_.types[shape.type].members.count);
    for (size_t i = 0; i < parts.size(); ++i) parts[i] = MemberOf(module_, shape, i);
    return parts;
  }

  Shape Array(ElementId element, const DimsView& view) {
    // The view may be of the table that the new shape goes into.
    const ResultDims dims = CopyOf(view);
    return shapes_.MakeArray(element, dims.sizes(), dims.dynamic_dims(), draft_.name);
  }

  // Operand `first`, in the highest precision that a later one has. Any other difference between
  // them is a mistake, which the shape plugin explains.
  Shape Widest(size_t first) {
    const auto is_float = [&](size_t i) {
      const Type type = module_.types[Operand(i).type];
      return type.kind == HLOCHECK_TYPE_ARRAY &&
             module_.elements[type.element].kind == HLOCHECK_ELEMENT_FLOAT;
    };
    if (!is_float(first)) return Operand(first);
    ElementId widest = ElementOf(first);
    for (size_t i = first + 1; i < draft_.operands.size(); ++i) {
      if (is_float(i)) widest = Wider(widest, ElementOf(i));
    }
    return widest == ElementOf(first) ? Operand(first) : Array(widest, DimsOf(first));
  }

  Shape OneOrTuple(const std::vector<Shape>& shapes) {
    return shapes.size() == 1 ? shapes[0] : shapes_.MakeTuple(shapes);
  }

  Shape RealPart() {
    const Element& element = module_.elements[ElementOf(0)];
    return element.kind == HLOCHECK_ELEMENT_COMPLEX ? Array(element.component, DimsOf(0))
                                                    : Operand(0);
  }

  // Here alone, XLA takes `dimensions` for the sizes of new major dimensions.
  Shape Broadcast() {
    ResultDims dims;
    for (const int64_t size : Ints(key::kDimensions)) dims.Add(Sized(size));
    dims.AddAll(DimsOf(0));
    return Array(ElementOf(0), dims.view());
  }

  Shape Transpose() {
    ResultDims dims;
    dims.AddPicked(DimsOf(0), Ints(key::kDimensions));
    return Array(ElementOf(0), dims.view());
  }

  Shape Concatenate() {
    ResultDims dims = CopyOf(DimsOf(0));
    const int64_t along = EntryAt(Ints(key::kDimensions), 0);
    for (size_t i = 1; i < draft_.operands.size(); ++i) {
      if (!results::Concatenate(dims, DimsOf(i), along)) throw NoShapeFits{};
    }
    return Array(ArrayType(Widest(0)).element, dims.view());
  }

  Shape Pad() {
    ResultDims dims = CopyOf(DimsOf(0));
    for (size_t i = 0; i < dims.rank(); ++i) {
      if (dims[i] == HLOCHECK_UNBOUNDED) continue;
      const results::Wide padded = results::PaddedSize(dims[i], EntryAt(Ints(key::kPaddingLow), i),
                                                       EntryAt(Ints(key::kPaddingHigh), i),
                                                       EntryAt(Ints(key::kPaddingInterior), i));
      dims.Set(i, Sized(padded), dims.view().is_dynamic(i));
    }
    return Array(ArrayType(Widest(0)).element, dims.view());
  }

  ResultDims Windowed(const DimsView& base) const {
    ResultDims dims = CopyOf(base);
    for (size_t i = 0; i < dims.rank(); ++i) {
      const auto positive = [&](KeyId key) {
        if (EntryAt(Ints(key), i) < 1) throw NoShapeFits{};
        return Ints(key)[i];
      };
      const results::WindowDim window{.size = positive(key::kWindowDimensions),
                                      .stride = positive(key::kWindowStrides),
                                      .low = EntryAt(Ints(key::kPaddingLow), i),
                                      .high = EntryAt(Ints(key::kPaddingHigh), i),
                                      .base_dilation = positive(key::kBaseDilations),
                                      .window_dilation = positive(key::kWindowDilations)};
      if (dims[i] == HLOCHECK_UNBOUNDED) continue;
      if (window.PaddedBase(dims[i]) > INT64_MAX) throw NoShapeFits{};
      dims.Set(i, window.Positions(dims[i]), base.is_dynamic(i));
    }
    return dims;
  }

  // The elements are those that the reducer returns, or else those of the initial values.
  Shape Reduce() {
    ResultDims dims;
    results::AddOtherDims(dims, DimsOf(0), results::SetOf(Ints(key::kDimensions)));
    const size_t count = draft_.operands.size() / 2;
    const std::vector<Shape> returned = Parts(CalleeResult());
    std::vector<Shape> shapes;
    for (size_t i = 0; i < count; ++i) {
      const bool is_returned =
          returned.size() == count && module_.types[returned[i].type].kind == HLOCHECK_TYPE_ARRAY;
      shapes.push_back(
          Array(ArrayType(is_returned ? returned[i] : Operand(count + i)).element, dims.view()));
    }
    return IsTuple(CalleeResult()) && returned.size() == count ? shapes_.MakeTuple(shapes)
                                                               : OneOrTuple(shapes);
  }

  Shape Convolution() {
    // A sparse kernel comes with its indices.
    const std::vector<Shape> parts = Parts(Operand(1));
    const Shape kernel = At(parts, 0);
    const results::ConvolutionArrays conv{
        .input = DimsOf(0),
        .kernel = DimsOf(kernel),
        .in = {Int(key::kInputBatchDimension), Int(key::kInputFeatureDimension),
               Ints(key::kInputSpatialDimensions)},
        .filter = {Int(key::kKernelOutputFeatureDimension), Int(key::kKernelInputFeatureDimension),
                   Ints(key::kKernelSpatialDimensions)},
        .out = {Int(key::kOutputBatchDimension), Int(key::kOutputFeatureDimension),
                Ints(key::kOutputSpatialDimensions)}};
    ResultDims space;
    space.AddPicked(conv.input, conv.in.spatial);
    ResultDims dims;
    results::SetConvolvedDims(dims, conv, Windowed(space.view()).sizes(),
                              std::max<int64_t>(Int(key::kBatchGroupCount), 1));
    return Array(Wider(ElementOf(0), ArrayType(kernel).element), dims.view());
  }

  Shape Dot() {
    const results::DotFactor lhs{DimsOf(0), Ints(key::kLhsBatchDims),
                                 Ints(key::kLhsContractingDims)};
    const results::DotFactor rhs{DimsOf(1), Ints(key::kRhsBatchDims),
                                 Ints(key::kRhsContractingDims)};
    ResultDims dims;
    if (draft_.opcode == opcode::kRaggedDot) {
      results::AddRaggedGroups(dims, lhs, EntryAt(Ints(key::kLhsRaggedDims), 0), DimsOf(2));
    }
    results::AddDotDims(dims, lhs, rhs, Ints(key::kRhsGroupDims));
    return Array(Wider(ElementOf(0), ElementOf(1)), dims.view());
  }

  Shape Fft() {
    const std::string_view type =
        module_.Text(module_.attributes[draft_.attributes.Find(key::kFftType)->value].text);
    if (!type.ends_with("RFFT")) return Operand(0);
    const std::span<const int64_t> lengths = Ints(key::kFftLength);
    const bool is_inverse = type == "IRFFT";
    ResultDims dims;
    results::AddRealTransformDims(dims, DimsOf(0), Sized(EntryAt(lengths, lengths.size() - 1)),
                                  is_inverse);
    const bool is_double = ElementOf(0) == element::kF64 || ElementOf(0) == element::kC128;
    if (is_inverse) return Array(is_double ? element::kF64 : element::kF32, dims.view());
    return Array(is_double ? element::kC128 : element::kC64, dims.view());
  }

  Shape Gather() {
    const std::span<const int64_t> sizes = Ints(key::kSliceSizes);
    if (sizes.size() != DimsOf(0).rank() ||
        std::ranges::any_of(sizes, [](int64_t size) { return size < 0; })) {
      throw NoShapeFits{};
    }
    const results::WindowedArray result{
        .indices = DimsOf(1),
        .vector_dim = Int(key::kIndexVectorDim),
        .window_dims = Ints(key::kOffsetDims),
        .dropped_dims =
            results::SetOf(Ints(key::kCollapsedSliceDims), Ints(key::kOperandBatchingDims))};
    ResultDims dims;
    results::AddGatheredDims(dims, result, DimsOf(0), sizes);
    return Array(ElementOf(0), dims.view());
  }

  Shape Scan() {
    const int64_t along = EntryAt(Ints(key::kDimensions), 0);
    std::vector<Shape> shapes = Parts(CalleeResult());
    const int64_t outputs = std::ssize(shapes) - std::max<int64_t>(Int(key::kNumCarries), 0);
    for (int64_t i = 0; i < outputs; ++i) {
      ResultDims dims;
      results::AddStackedDims(dims, DimsOf(shapes[i]), along, DimsOf(0).dim(along),
                              DimsOf(0).is_dynamic(along));
      shapes[i] = Array(ArrayType(shapes[i]).element, dims.view());
    }
    return IsTuple(CalleeResult()) ? shapes_.MakeTuple(shapes) : shapes[0];
  }

  Shape SetDimensionSize() {
    ResultDims dims = CopyOf(DimsOf(0));
    const int64_t along = EntryAt(Ints(key::kDimensions), 0);
    dims.Set(along, DimsOf(0).dim(along), /*is_dynamic=*/true);
    return Array(ElementOf(0), dims.view());
  }

  Shape Topk() {
    ResultDims dims = CopyOf(DimsOf(0));
    dims.Set(dims.rank() - 1, Sized(Int(key::kK)));
    return shapes_.MakeTuple(
        {{Array(ElementOf(0), dims.view()), Array(element::kS32, dims.view())}});
  }

  Shape TupleElement() const {
    const Shape tuple = Operand(0);
    At(module_.Ids(module_.types[tuple.type].members), Int(key::kIndex));
    return MemberOf(module_, tuple, Int(key::kIndex));
  }

  const Module& module_;
  ShapeMaker& shapes_;
  const Draft& draft_;
};

}  // namespace

std::optional<Shape> InferShape(const Module& module, ShapeMaker& shapes, const Draft& draft) {
  try {
    return Inference(module, shapes, draft).Result();
  } catch (const std::out_of_range&) {
    throw NoShapeFits{};
  }
}

}  // namespace hlocheck::hlo

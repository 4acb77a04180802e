#include "core/hlo/inference.h"

#include <algorithm>
#include <vector>

#include "core/ir/limits.h"

namespace hlocheck::hlo {
namespace {

struct Dim {
  int64_t size;
  bool is_dynamic = false;
};
using Dims = std::vector<Dim>;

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
      case opcode::kClamp: case opcode::kSelect: case opcode::kTriangularSolve: return Operand(1);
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
      case opcode::kDot: return Dot();
      case opcode::kFft: return Fft();
      case opcode::kGather: return Gather();
      case opcode::kGetDimensionSize: return Array(element::kS32, {});
      case opcode::kGetTupleElement: return TupleElement();
      case opcode::kMap: return Array(ArrayType(CalleeResult()).element, DimsOf(0));
      case opcode::kPad: return Pad();
      case opcode::kRaggedDot: return RaggedDot();
      case opcode::kReduce: return Reduced(Without(DimsOf(0), Ints(key::kDimensions)));
      case opcode::kReduceWindow: return Reduced(Windowed(DimsOf(0)));
      case opcode::kScan: return Scan();
      case opcode::kScatter: return OneOrTuple(Operands(draft_.operands.size() / 2));
      case opcode::kSetDimensionSize: return SetDimensionSize();
      case opcode::kSort: return OneOrTuple(Operands(draft_.operands.size()));
      case opcode::kTopk: return Topk();
      case opcode::kTranspose: return Array(ElementOf(0), Pick(DimsOf(0), Ints(key::kDimensions)));
      case opcode::kTuple: return shapes_.MakeTuple(Operands(draft_.operands.size()));
      case opcode::kOptBarrier: return Operand(0);
      case opcode::kConvert: case opcode::kReducePrecision: case opcode::kStochasticConvert:
        return {};
      default: break;
    }
    // clang-format on
    if ((Opcodes()[draft_.opcode].traits & HLOCHECK_TRAIT_ELEMENTWISE) == 0) return {};
    return Operand(0);
  }

 private:
  // XLA infers these ops' shapes only in their plainest form.
  bool IsBeyondXla() const {
    switch (draft_.opcode) {
      case opcode::kMap:
        return draft_.attributes.Find(key::kDimensions) == nullptr;
      case opcode::kOptBarrier:
        return module_.types[Operand(0).type].kind != HLOCHECK_TYPE_ARRAY;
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

  // Sizes are worked out in 128 bits, where nothing overflows.
  static Dim Sized(__int128_t size, bool is_dynamic = false) {
    if (size < 0 || size > INT64_MAX) throw NoShapeFits{};
    return {static_cast<int64_t>(size), is_dynamic};
  }
  static Dim Resized(Dim dim, __int128_t size) {
    return dim.size == HLOCHECK_UNBOUNDED ? dim : Sized(size, dim.is_dynamic);
  }

  static Dims Pick(const Dims& dims, std::span<const int64_t> numbers) {
    Dims picked;
    for (const int64_t number : numbers) picked.push_back(At(dims, number));
    return picked;
  }

  static Dims Without(const Dims& dims, std::span<const int64_t> numbers,
                      std::span<const int64_t> more = {}) {
    Dims kept;
    for (int64_t i = 0; i < std::ssize(dims); ++i) {
      if (std::ranges::count(numbers, i) + std::ranges::count(more, i) == 0)
        kept.push_back(dims[i]);
    }
    return kept;
  }

  static Dims Joined(Dims first, const Dims& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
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

  Dims DimsOf(Shape shape) const {
    const Type type = ArrayType(shape);
    Dims dims;
    for (const int64_t size : module_.Ints(type.dims)) {
      dims.push_back({size, (type.dynamic_dims >> dims.size() & 1U) != 0});
    }
    return dims;
  }
  Dims DimsOf(int64_t operand) const { return DimsOf(Operand(operand)); }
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

  Shape Array(ElementId element, const Dims& dims) {
    std::vector<int64_t> sizes;
    uint64_t dynamic_dims = 0;
    for (const Dim& dim : dims) {
      if (dim.is_dynamic) dynamic_dims |= uint64_t{1} << sizes.size() % kMaxRank;
      sizes.push_back(dim.size);
    }
    return shapes_.MakeArray(element, sizes, dynamic_dims, draft_.name);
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
    Dims added;
    for (const int64_t size : Ints(key::kDimensions)) added.push_back(Sized(size));
    return Array(ElementOf(0), Joined(added, DimsOf(0)));
  }

  Shape Concatenate() {
    const int64_t number = At(Ints(key::kDimensions), 0);
    Dims dims = DimsOf(0);
    Dim& sum = At(dims, number);
    for (int64_t i = 1; i < std::ssize(draft_.operands); ++i) {
      const Dim next = At(DimsOf(i), number);
      sum = next.size == HLOCHECK_UNBOUNDED ? next : Resized(sum, __int128_t{sum.size} + next.size);
      sum.is_dynamic |= next.is_dynamic;
    }
    return Array(ElementOf(0), dims);
  }

  // `size` elements with `gap` between each two, and then `padding_low` and `padding_high`.
  __int128_t Padded(int64_t size, __int128_t gap, int64_t i) const {
    return size + std::max<int64_t>(size - 1, 0) * gap + At(Ints(key::kPaddingLow), i) +
           At(Ints(key::kPaddingHigh), i);
  }

  Shape Pad() {
    Dims dims = DimsOf(0);
    for (int64_t i = 0; i < std::ssize(dims); ++i) {
      dims[i] = Resized(dims[i], Padded(dims[i].size, At(Ints(key::kPaddingInterior), i), i));
    }
    return Array(ElementOf(0), dims);
  }

  Dims Windowed(Dims dims) const {
    for (int64_t i = 0; i < std::ssize(dims); ++i) {
      const auto positive = [&](KeyId key) {
        if (At(Ints(key), i) < 1) throw NoShapeFits{};
        return __int128_t{Ints(key)[i]};
      };
      const __int128_t base = Padded(dims[i].size, positive(key::kBaseDilations) - 1, i);
      const __int128_t window =
          (positive(key::kWindowDimensions) - 1) * positive(key::kWindowDilations) + 1;
      dims[i] =
          Resized(dims[i], base < window ? 0 : (base - window) / positive(key::kWindowStrides) + 1);
    }
    return dims;
  }

  // The elements are those of the initial values.
  Shape Reduced(const Dims& dims) {
    std::vector<Shape> results;
    for (size_t i = draft_.operands.size() / 2; i < draft_.operands.size(); ++i) {
      results.push_back(Array(ElementOf(i), dims));
    }
    return OneOrTuple(results);
  }

  Shape Convolution() {
    const Dims input = DimsOf(0);
    const Dims spatial = Windowed(Pick(input, Ints(key::kInputSpatialDimensions)));
    const Dim batch = At(input, Int(key::kInputBatchDimension));
    Dims dims(spatial.size() + 2, Dim{1});
    At(dims, Int(key::kOutputBatchDimension)) =
        Resized(batch, batch.size / std::max<int64_t>(Int(key::kBatchGroupCount), 1));
    At(dims, Int(key::kOutputFeatureDimension)) =
        At(DimsOf(1), Int(key::kKernelOutputFeatureDimension));
    for (size_t i = 0; i < spatial.size(); ++i) {
      At(dims, At(Ints(key::kOutputSpatialDimensions), i)) = spatial[i];
    }
    return Array(ElementOf(0), dims);
  }

  Dims DotDims(const Dims& rhs_kept) const {
    const Dims lhs = DimsOf(0);
    const std::span<const int64_t> batch = Ints(key::kLhsBatchDims);
    return Joined(Joined(Pick(lhs, batch), Without(lhs, batch, Ints(key::kLhsContractingDims))),
                  rhs_kept);
  }

  Shape Dot() {
    const Dims rhs = Without(DimsOf(1), Ints(key::kRhsBatchDims), Ints(key::kRhsContractingDims));
    const bool rhs_is_wider =
        module_.elements[ElementOf(1)].bits > module_.elements[ElementOf(0)].bits;
    return Array(ElementOf(rhs_is_wider ? 1 : 0), DotDims(rhs));
  }

  Shape RaggedDot() {
    const std::span<const int64_t> groups = Ints(key::kRhsGroupDims);
    std::vector<int64_t> dropped(groups.begin(), groups.end());
    std::ranges::copy(Ints(key::kRhsBatchDims), std::back_inserter(dropped));
    Dims dims = DotDims(Without(DimsOf(1), dropped, Ints(key::kRhsContractingDims)));
    if (std::ranges::count(Ints(key::kLhsContractingDims), At(Ints(key::kLhsRaggedDims), 0)) != 0) {
      const Dims sizes = DimsOf(2);
      dims = Joined({At(sizes, std::ssize(sizes) - 1)}, dims);
    }
    return Array(ElementOf(0), dims);
  }

  Shape Fft() {
    const std::string_view type =
        module_.Text(module_.attributes[draft_.attributes.Find(key::kFftType)->value].text);
    if (!type.ends_with("RFFT")) return Operand(0);
    const std::span<const int64_t> lengths = Ints(key::kFftLength);
    const int64_t length = At(lengths, std::ssize(lengths) - 1);
    const bool is_double = ElementOf(0) == element::kF64 || ElementOf(0) == element::kC128;
    Dims dims = DimsOf(0);
    Dim& last = At(dims, std::ssize(dims) - 1);
    last = Resized(last, type == "IRFFT" || length == 0 ? length : length / 2 + 1);
    if (type == "IRFFT") return Array(is_double ? element::kF64 : element::kF32, dims);
    return Array(is_double ? element::kC128 : element::kC64, dims);
  }

  Shape Gather() {
    Dims slice;
    for (const int64_t size : Ints(key::kSliceSizes)) slice.push_back(Sized(size));
    if (slice.size() > kMaxRank) throw NoShapeFits{};
    slice = Without(slice, Ints(key::kCollapsedSliceDims), Ints(key::kOperandBatchingDims));
    const Dims batch = Without(DimsOf(1), {{Int(key::kIndexVectorDim)}});
    Dims dims;
    for (int64_t i = 0, offsets = 0; i < std::ssize(slice) + std::ssize(batch); ++i) {
      const bool is_offset = std::ranges::count(Ints(key::kOffsetDims), i) != 0;
      dims.push_back(is_offset ? At(slice, offsets++) : At(batch, i - offsets));
    }
    return Array(ElementOf(0), dims);
  }

  Shape Scan() {
    const int64_t number = At(Ints(key::kDimensions), 0);
    const Dim steps = At(DimsOf(0), number);
    const Shape step = CalleeResult();
    const Type type = module_.types[step.type];
    std::vector<Shape> results;
    for (uint32_t i = 0; i < type.members.count; ++i) results.push_back(MemberOf(module_, step, i));
    if (type.kind != HLOCHECK_TYPE_TUPLE) results.push_back(step);
    for (int64_t i = 0; i < std::ssize(results) - std::max<int64_t>(Int(key::kNumCarries), 0);
         ++i) {
      Dims dims = DimsOf(results[i]);
      dims.insert(dims.begin() + std::min(number, std::ssize(dims)), steps);
      results[i] = Array(ArrayType(results[i]).element, dims);
    }
    return type.kind == HLOCHECK_TYPE_TUPLE ? shapes_.MakeTuple(results) : results[0];
  }

  Shape SetDimensionSize() {
    Dims dims = DimsOf(0);
    At(dims, At(Ints(key::kDimensions), 0)).is_dynamic = true;
    return Array(ElementOf(0), dims);
  }

  Shape Topk() {
    Dims dims = DimsOf(0);
    At(dims, std::ssize(dims) - 1) = Sized(Int(key::kK));
    return shapes_.MakeTuple({{Array(ElementOf(0), dims), Array(element::kS32, dims)}});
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
  return Inference(module, shapes, draft).Result();
}

}  // namespace hlocheck::hlo

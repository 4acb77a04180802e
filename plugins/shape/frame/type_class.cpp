#include "type_class.h"

#include <bit>

#include "quantization.h"

namespace shape {
namespace {

// A tuple may hold any value that an op can compute. These are what it takes on from a member.
constexpr Classes kInherited =
    kIndexElement | kOddInteger | kForeignElement | kMisquantized | kUnranked | kForeignType;

std::string Alternatives(const std::vector<std::string_view>& words) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i != 0) text += i + 1 == words.size() ? " or " : ", ";
    text += words[i];
  }
  return text;
}

bool NamesInteger(std::string_view name) {
  if (name.starts_with('s') || name.starts_with('u')) name.remove_prefix(1);
  return name.size() > 1 && name[0] == 'i' && name.find_first_not_of("0123456789", 1) == name.npos;
}

Classes ClassOfElement(Element element) {
  if (element.is_quantized()) {
    const Quantization quantization(element);
    return (quantization.is_per_axis() ? kPerAxis : kQuantized) |
           (quantization.ParameterFault().empty() ? 0 : kMisquantized);
  }
  if (element == "index"_element) return kIndexElement;
  if (element.kind() == HLOCHECK_ELEMENT_OPAQUE) {
    return NamesInteger(element.text()) ? kOddInteger : kForeignElement;
  }
  if (element.is_integer() && element.bits() == 1) return kOddInteger;
  return element == "tf32"_element ? kForeignElement : 1U << element.kind();
}

Classes ClassOfDims(const Shape& shape) {
  const uint64_t dynamic = shape.dynamic_dims();
  if (dynamic == 0) return 0;
  const bool has_one_bound =
      std::has_single_bit(dynamic) && shape.dim(std::countr_zero(dynamic)) != kUnbounded;
  return has_one_bound ? kOneBound : kDynamic;
}

std::string FormsText(Classes allowed) {
  std::vector<std::string_view> words;
  if ((allowed & kElementClasses) != 0) {
    words.emplace_back((allowed & kUnranked) != 0 ? "a tensor" : "a ranked tensor");
  }
  if ((allowed & kTokenType) != 0) words.emplace_back("a token");
  if ((allowed & kTupleType) != 0) words.emplace_back("a tuple");
  if ((allowed & kBufferType) != 0) words.emplace_back("a buffer");
  if ((allowed & kFutureType) != 0) words.emplace_back("a future");
  return Alternatives(words);
}

}  // namespace

std::string KindsText(Module module, Kinds kinds) {
  std::vector<std::string_view> words;
  if ((kinds & kPred) != 0) words.emplace_back(module.is_hlo() ? "`pred`" : "`i1`");
  if ((kinds & kInteger) == kInteger) words.emplace_back("integer");
  if ((kinds & kInteger) == kSigned) words.emplace_back("signed integer");
  if ((kinds & kInteger) == kUnsigned) words.emplace_back("unsigned integer");
  if ((kinds & kIndexElement) != 0) words.emplace_back("`index`");
  if ((kinds & kFloat) != 0) words.emplace_back("floating-point");
  if ((kinds & kComplex) != 0) words.emplace_back("complex");
  if ((kinds & kQuantized) != 0) words.emplace_back("quantized");
  return Alternatives(words);
}

TypeClasses::TypeClasses(Module module) : module_(module) {
  for (Id id = 0; id < module.abi_module()->elements.count; ++id) {
    by_element_.push_back(ClassOfElement(module.element({id})));
    has_quantized_ |= module.element({id}).is_quantized();
  }
  // A tuple's members come before it.
  by_type_.reserve(module.types().size());
  for (const Type type : module.types()) by_type_.push_back(Classify(Shape(type)));
}

Classes TypeClasses::Classify(const Shape& shape) const {
  const Classes element = shape.element() ? by_element_[shape.element().id()] : 0;
  switch (shape.kind()) {
    case HLOCHECK_TYPE_UNKNOWN:
      return 0;
    case HLOCHECK_TYPE_ARRAY: {
      const bool misfits =
          element == kPerAxis && !Quantization(shape.element()).AxisFault(shape).empty();
      return element | ClassOfDims(shape) | (misfits ? kMisquantized : 0);
    }
    case HLOCHECK_TYPE_UNRANKED:
      return element | kUnranked;
    case HLOCHECK_TYPE_TOKEN:
      return kTokenType;
    case HLOCHECK_TYPE_BUFFER:
      return kBufferType | (element == kPerAxis ? kForeignElement : element & kInherited);
    case HLOCHECK_TYPE_FUTURE:
      return kFutureType;
    case HLOCHECK_TYPE_TUPLE: {
      Classes classes = kTupleType;
      for (size_t i = 0; i < shape.member_count(); ++i) {
        const Classes member = Of(shape.member(i));
        classes |= (member & kFutureType) != 0 ? kForeignType : member & kInherited;
      }
      return classes;
    }
    default:
      return kForeignType;
  }
}

std::string TypeClasses::Need(const Shape& shape, Classes allowed) const {
  const Classes refused = Of(shape) & ~allowed;
  if (shape.is_tuple() && (allowed & kTupleType) != 0) {
    return "a tuple of tokens, buffers and tensors of StableHLO's element types";
  }
  if ((refused & kFormClasses) != 0 || (allowed & kElementClasses) == 0) return FormsText(allowed);
  if ((refused & kElementClasses) == 0) {
    return (allowed & kOneBound) != 0 ? "a static shape, or one with a single bounded dimension"
                                      : "a static shape";
  }
  if ((refused & kPerAxis) != 0 && (allowed & kQuantized) != 0) return "per-tensor quantization";
  if ((refused & kElementClasses) == kMisquantized) {
    const Quantization quantization(shape.element());
    const std::string fault = quantization.ParameterFault();
    return fault.empty() ? quantization.AxisFault(shape) : fault;
  }
  if ((refused & kOddInteger) != 0 && (allowed & kInteger) != 0) {
    return "`iN` or `uiN` integers of 2, 4, 8, 16, 32 or 64 bits";
  }
  const bool lacks_type = (refused & kForeignElement) != 0;
  return Format("{}{} elements", lacks_type ? "StableHLO's own " : "", KindsText(module_, allowed));
}

}  // namespace shape

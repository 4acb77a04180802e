#include "dot_algorithm.h"

#include <algorithm>

namespace shape {
namespace {

struct Algorithm {
  bool operator==(const Algorithm&) const = default;

  std::string_view factors;
  std::string_view accumulator;
  int64_t operations;
};

// Those that some hardware has. Both factors are of one type, except that any two of the signed
// 8-bit floats go together.
constexpr Algorithm kKnownAlgorithms[] = {
    {"f8", "f32", 1},   {"f16", "f16", 1},  {"f16", "f32", 1},  {"bf16", "bf16", 1},
    {"bf16", "f32", 1}, {"bf16", "f32", 3}, {"bf16", "f32", 6}, {"bf16", "f32", 9},
    {"tf32", "f32", 1}, {"tf32", "f32", 3}, {"f32", "f32", 1},  {"f64", "f64", 1},
};

std::string_view FactorFamily(Attribute type) {
  const std::string_view name = type.string();
  return name.starts_with("f8") && name != "f8E8M0FNU" ? "f8" : name;
}

// What keeps the algorithm from being a known one, or nothing.
std::string AlgorithmFault(Attribute algorithm) {
  const Algorithm asked{FactorFamily(algorithm["lhs_precision_type"_key]),
                        algorithm["accumulation_type"_key].string(),
                        algorithm["num_primitive_operations"_key].integer()};
  if (algorithm["lhs_component_count"_key].integer() != 1 ||
      algorithm["rhs_component_count"_key].integer() != 1) {
    return "has a component count other than 1";
  }
  if (asked.factors != FactorFamily(algorithm["rhs_precision_type"_key])) {
    return Format("multiplies `{}` by `{}`", algorithm["lhs_precision_type"_key].string(),
                  algorithm["rhs_precision_type"_key].string());
  }
  if (asked.factors != "f8" && algorithm["allow_imprecise_accumulation"_key].flag()) {
    return Format("allows imprecise accumulation of `{}`", asked.factors);
  }
  if (std::ranges::count(kKnownAlgorithms, asked) != 0) return {};
  return Format("accumulates `{}` in `{}` with {}", algorithm["lhs_precision_type"_key].string(),
                asked.accumulator, Counted(asked.operations, "primitive operation"));
}

std::string KnownAlgorithmsText() {
  std::string text;
  for (const Algorithm& known : kKnownAlgorithms) {
    text += Format("{}{} in {}{}", text.empty() ? "" : ", ", known.factors, known.accumulator,
                   known.operations == 1 ? "" : Format(" x{}", known.operations));
  }
  return text;
}

}  // namespace

bool RequireDotAlgorithm(const CheckedOp& op) {
  const Attribute algorithm = op.attribute("dot_algorithm"_key);
  if (!algorithm) return true;
  const Place place = op.place("dot_algorithm"_key);
  for (const auto& [key, constraint] :
       {std::pair("lhs_component_count"_key, "C22"), std::pair("rhs_component_count"_key, "C23"),
        std::pair("num_primitive_operations"_key, "C24")}) {
    if (algorithm[key].integer() >= 1) continue;
    return op.Citing(constraint)
        .Fail(kAttribute, place, "{} must be at least 1",
              op.Spelled(key, algorithm[key].integer()));
  }
  if (const std::string fault = AlgorithmFault(algorithm); !fault.empty()) {
    return op.Fail(kAttribute, place, "no hardware is known to have an `algorithm` that {}", fault)
        .Help("the known ones accumulate {}", KnownAlgorithmsText());
  }
  for (const Attribute precision : op.attribute("operand_precision"_key)) {
    if (precision.string() == "default") continue;
    return op.Citing("C21").Fail(kAttribute, op.place("operand_precision"_key),
                                 "with an `algorithm`, each precision must be `DEFAULT`");
  }
  return true;
}

}  // namespace shape

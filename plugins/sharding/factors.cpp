#include "factors.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

namespace hlocheck::sharding {
namespace {

const Rule kFactors({
    .name = "factors",
    .summary = "An `sdy.sharding_rule` maps each dimension of each operand and result to factors.",
    .explanation = "Every factor is defined and used, at most once in a tensor. The lists of "
                   "special factors are in order, and a factor is of at most one special kind. A "
                   "reduction factor is in no result.",
    .example =
        "%0 = stablehlo.custom_call @f(%a) {sdy.sharding_rule =\n"
        "    #sdy.op_sharding_rule<([i, i])->([i]) {i=8}>} : (tensor<8x8xf32>) -> tensor<8xf32>",
});

// `i` to `z`, then `z_1` and so on.
std::string FactorName(int64_t factor) {
  constexpr int64_t kLastLetter = 'z' - 'i';
  if (factor < 0) return Format("{}", factor);
  if (factor > kLastLetter) return Format("`z_{}`", factor - kLastLetter);
  return {'`', static_cast<char>('i' + factor), '`'};
}

class FactorJudge {
 public:
  FactorJudge(Op op, Attribute rule)
      : op_(op), rule_(rule), sizes_(rule["factor_sizes"_key].ints()), uses_(sizes_.size()) {}

  MaybeFault Judge() {
    if (MaybeFault fault = JudgeMappings("operand_mappings"_key, op_.operands(), "operand"))
      return fault;
    const size_t last_operand = tensor_number_;
    if (MaybeFault fault = JudgeMappings("result_mappings"_key, op_.results(), "result"))
      return fault;
    if (const auto unused = std::ranges::find(uses_, 0U); unused != uses_.end()) {
      return Fault(kFactors, "the sharding rule defines factor {}, but no dimension has it",
                   FactorName(unused - uses_.begin()));
    }
    if (MaybeFault fault = JudgeSpecialFactors()) return fault;
    for (const int64_t factor : rule_["reduction_factors"_key].ints()) {
      if (uses_[factor] <= last_operand) continue;
      return Fault(kFactors, "factor {} is reduced, but a result has it", FactorName(factor));
    }
    return {};
  }

 private:
  MaybeFault JudgeMappings(const Key& key, const List<Value>& values, std::string_view noun) {
    const Attribute mappings = rule_[key];
    if (values.empty()) return Fault(kFactors, "an op with no {}s can have no sharding rule", noun);
    if (mappings.size() != values.size()) {
      return Fault(kFactors, "the sharding rule maps {}, but `{}` has {}",
                   Counted(mappings.size(), noun), op_.spelling(), values.size());
    }
    for (size_t i = 0; i < values.size(); ++i) {
      if (MaybeFault fault = JudgeTensor(mappings[i], values[i].type())) {
        return std::move(*fault).In(Format("{} {}", noun, i));
      }
    }
    return {};
  }

  MaybeFault JudgeTensor(Attribute mapping, Type type) {
    ++tensor_number_;
    if (!MayHideShape(type) &&
        (!(type.is_array() || type.is_buffer()) || type.dynamic_dims() != 0)) {
      return Fault(kFactors, "a sharding rule needs a static shape, but this is `{}`", type);
    }
    if (mapping.size() != type.rank() && !MayHideShape(type)) {
      return Fault(kFactors, "the sharding rule maps {}, but `{}` has {}",
                   Counted(mapping.size(), "dimension"), type, type.rank());
    }
    for (size_t dim = 0; dim < mapping.size(); ++dim) {
      const Ints factors = mapping[dim].ints();
      if (factors.empty()) return Fault(kFactors, "dimension {} has no factor", dim);
      for (const int64_t factor : factors) {
        if (MaybeFault fault = JudgeDefined(factor)) return fault;
        if (uses_[factor] == tensor_number_) {
          return Fault(kFactors, "factor {} is used twice", FactorName(factor));
        }
        if (sizes_[factor] == 1 && factors.size() > 1) {
          return Fault(kFactors, "factor {} has size 1, so it cannot share dimension {}",
                       FactorName(factor), dim);
        }
        uses_[factor] = tensor_number_;
      }
    }
    return {};
  }

  MaybeFault JudgeDefined(int64_t factor) const {
    if (factor >= 0 && factor < std::ssize(sizes_)) return {};
    return Fault(kFactors, "the sharding rule gives no size for factor {}", FactorName(factor));
  }

  MaybeFault JudgeSpecialFactors() const {
    std::unordered_set<int64_t> special;
    for (const Key& key : {"reduction_factors"_key, "need_replication_factors"_key,
                           "permutation_factors"_key, "blocked_propagation_factors"_key}) {
      const std::string_view list = key.name.substr(0, key.name.rfind('_'));
      int64_t previous = -1;
      for (const int64_t factor : rule_[key].ints()) {
        if (MaybeFault fault = JudgeDefined(factor)) return fault;
        if (factor <= previous) {
          return Fault(kFactors, "`{}` must list its factors in order and once, but {} follows {}",
                       list, FactorName(factor), FactorName(previous));
        }
        previous = factor;
        if (list == "blocked_propagation" || special.insert(factor).second) continue;
        return Fault(
            kFactors,
            "factor {} is in more than one of `reduction`, `need_replication` and `permutation`",
            FactorName(factor));
      }
    }
    return {};
  }

  Op op_;
  Attribute rule_;
  Ints sizes_;
  // Tensors are numbered from 1, operands first. Each factor has that of its last use, or 0.
  size_t tensor_number_ = 0;
  std::vector<size_t> uses_;
};

}  // namespace

MaybeFault JudgeFactors(Op op, Attribute rule) {
  if (rule["operand_mappings"_key]) return FactorJudge(op, rule).Judge();
  return Fault(kAttributeKind, "`sdy.sharding_rule` must be an `#sdy.op_sharding_rule<...>`");
}

}  // namespace hlocheck::sharding

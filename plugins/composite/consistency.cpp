// Like uses of one composite name whose results differ.
#include <compare>
#include <map>
#include <string>
#include <tuple>

#include "attributes.h"
#include "composite.h"

namespace hlocheck::composite {
namespace {

const Rule kInconsistentSignature({
    .name = "inconsistent-signature",
    .severity = Severity::kWarning,
    .summary =
        "Composites of one name, version, attributes and operand types have the same results.",
    .explanation = "A back end replaces them all with one kernel, which can be right for only one "
                   "of them. Often a pass has reordered or dropped a decomposition's results.",
    .example = "%a:2 = stablehlo.composite \"acme.split\" %x {decomposition = @first}\n"
               "    : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi1>)\n"
               "%b:2 = stablehlo.composite \"acme.split\" %x {decomposition = @second}\n"
               "    : (tensor<4xf32>) -> (tensor<4xi1>, tensor<4xf32>)",
});

// Orders lists of values by their types.
struct TypesOf {
  std::strong_ordering operator<=>(const TypesOf& other) const {
    std::strong_ordering order = values.size() <=> other.values.size();
    for (size_t i = 0; std::is_eq(order) && i < values.size(); ++i) {
      order = values[i].type().id() <=> other.values[i].type().id();
    }
    return order;
  }
  bool operator==(const TypesOf& other) const { return std::is_eq(*this <=> other); }

  std::string text() const {
    std::string joined;
    for (const Value value : values)
      joined.append(joined.empty() ? "" : ", ").append(value.type().text());
    return values.size() == 1 ? joined : Format("({})", joined);
  }

  List<Value> values;
};

struct Uses {
  AttributeNumbering attributes;
  // By name, version, attributes and operand types.
  std::map<std::tuple<std::string_view, int64_t, size_t, TypesOf>, Op> first;
};

void CheckConsistency(Op op, Uses& uses, Context& context) {
  // Regions are further inputs, and could explain a difference.
  if (!op.passed() || op.callees().size() != 1) return;
  const std::tuple inputs{NameOf(op), VersionOf(op), uses.attributes.NumberOf(op),
                          TypesOf{op.operands()}};
  const Op first = uses.first.try_emplace(inputs, op).first->second;
  if (TypesOf{op.results()} == TypesOf{first.results()}) return;
  context
      .Report(kInconsistentSignature, op.type_place(),
              "composite `{}` returns `{}` here, but `{}` for the same version, attributes and "
              "operand types",
              NameOf(op), TypesOf{op.results()}, TypesOf{first.results()})
      .Note(first.type_place(), "the other use is here")
      .Help("make the results agree, or tell the two apart by name, version or attributes");
}

// It waits for the op checks, so that a composite with an error is not compared.
void CheckAllUses(Module module, Context& context) {
  Uses uses;
  for (const Op op : module.ops("composite"_op)) CheckConsistency(op, uses, context);
}

const ModuleCheck kConsistencyCheck(kInconsistentSignature, CheckAllUses);

}  // namespace
}  // namespace hlocheck::composite

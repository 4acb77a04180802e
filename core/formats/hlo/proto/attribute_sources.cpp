#include "core/formats/hlo/proto/attribute_sources.h"

namespace hlocheck::proto {
namespace {

constexpr AttributeSource kSourceRows[] = {
#define NUMBERED(id, form, enumerators, ...) \
  {hlo::RowOf(id), Form::form, {__VA_ARGS__}, enumerators},
#define SOURCE(id, form, ...) NUMBERED(id, form, "", __VA_ARGS__)
#include "core/formats/hlo/proto/attributes.def"
#undef SOURCE
#undef NUMBERED
};

constexpr auto kSourcesByRow = [] {
  std::array<AttributeSource, std::size(hlo::kAttributes)> sources{};
  for (const AttributeSource& source : kSourceRows) sources[source.row] = source;
  return sources;
}();

// Where an opcode keeps an attribute elsewhere than the table says.
struct OwnSource {
  Id opcode;
  AttributeSource source;
};

constexpr OwnSource kOwnSources[] = {
    {opcode::kCholesky, {hlo::RowOf("lower"), Form::kBool, {62, 1}}},
    {opcode::kScatter, {hlo::RowOf("index_vector_dim"), Form::kInt, {48, 4}}},
    {opcode::kRaggedDot, {hlo::RowOf("lhs_contracting_dims"), Form::kInts, {90, 1, 1}}},
    {opcode::kRaggedDot, {hlo::RowOf("rhs_contracting_dims"), Form::kInts, {90, 1, 2}}},
    {opcode::kRaggedDot, {hlo::RowOf("lhs_batch_dims"), Form::kInts, {90, 1, 3}}},
    {opcode::kRaggedDot, {hlo::RowOf("rhs_batch_dims"), Form::kInts, {90, 1, 4}}},
};

}  // namespace

const AttributeSource* FindSource(Id opcode, hlo::AttributeRow row) {
  for (const OwnSource& own : kOwnSources) {
    if (own.opcode == opcode && own.source.row == row) return &own.source;
  }
  return kSourcesByRow[row].path[0] != 0 ? &kSourcesByRow[row] : nullptr;
}

bool CountsWhenAbsent(const AttributeSource& source) {
  // In text, an absent `largest` is true, and these lists are written even when empty.
  return source.form == Form::kReplicaGroups || source.form == Form::kShapes ||
         source.row == hlo::RowOf("largest") || source.row == hlo::RowOf("dimensions") ||
         source.row == hlo::RowOf("lhs_contracting_dims") ||
         source.row == hlo::RowOf("rhs_contracting_dims");
}

}  // namespace hlocheck::proto

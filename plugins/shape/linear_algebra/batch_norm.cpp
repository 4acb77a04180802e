// Batch normalization: for inference, for training, and its gradient.
#include "../guards/family.h"

namespace shape {
namespace {

// StableHLO's specification numbers a constraint on sizes for each vector and each result.
using Citations = std::initializer_list<const char*>;

// The input is followed by vectors with an element for each of its features.
bool RequireFeatureVectors(const CheckedOp& op, const Operand& input, Citations vectors) {
  if (!RequireXlaElement(op, input, kFloat) ||
      !RequireDim(op.Citing("C1"), "feature_index"_key, input)) {
    return false;
  }
  const int64_t feature = op.integer("feature_index"_key);
  size_t index = 1;
  for (const char* constraint : vectors) {
    const Operand vector = op.input(index++);
    if (!RequireRank(op.Citing(constraint), vector, 1) ||
        !RequireSameElement(op.Citing("C2"), input, vector, kAnyScale)) {
      return false;
    }
    if (!RequireSameSize(op.Citing(constraint), input, feature, vector, 0)) {
      return op.fault().Help("with {}, both count the features",
                             op.Spelled("feature_index"_key, feature));
    }
  }
  Dims features(op.input(1));
  return RequireCommonDims(op.Citing(vectors.end()[-1]),
                           {.first = 1, .count = vectors.size(), .leeway = kAnyBound}, features);
}

bool ProducesWithTwoVectors(const CheckedOp& op, const Operand& input, Citations cited) {
  Dims features;
  features.AddFrom(input, op.integer("feature_index"_key));
  const Shape results[] = {input, features.Of(input.element()), features.Of(input.element())};
  if (op.is_hlo()) return op.ProducesAll(results);
  for (size_t i = 0; i < cited.size(); ++i) {
    if (!op.Citing(cited.begin()[i], "C2").ProducesAt(i, results[i])) return false;
  }
  return true;
}

bool CheckBatchNormInference(const CheckedOp& op) {
  const Operand input = op.input(0);
  return RequireFeatureVectors(op, input, {"C3", "C4", "C5", "C6"}) &&
         op.Citing("C7", "C2").Produces(input);
}

bool CheckBatchNormTraining(const CheckedOp& op) {
  const Operand input = op.input(0);
  return RequireFeatureVectors(op, input, {"C3", "C4"}) &&
         ProducesWithTwoVectors(op, input, {"C7", "C5", "C6"});
}

bool CheckBatchNormGrad(const CheckedOp& op) {
  const Operand input = op.input(0);
  const Operand gradient = op.input(4);
  return RequireFeatureVectors(op, input, {"C5", "C4", "C4"}) &&
         RequireXlaElement(op, gradient, kFloat) &&
         RequireSameElement(op.Citing("C2"), input, gradient, kAnyScale) &&
         RequireSameDims(op.Citing("C3"), input, gradient) &&
         ProducesWithTwoVectors(op, input, {"C3", "C4", "C4"});
}

const OpCheck kNormInference(kResult, {"batch-norm-inference"}, Run<CheckBatchNormInference>);
const OpCheck kNormTraining(kResult, {"batch-norm-training"}, Run<CheckBatchNormTraining>);
const OpCheck kNormGrad(kResult, {"batch-norm-grad"}, Run<CheckBatchNormGrad>);

}  // namespace
}  // namespace shape

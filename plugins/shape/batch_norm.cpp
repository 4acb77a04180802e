// Batch normalization: for inference, for training, and its gradient.
#include "family.h"

namespace shape {
namespace {

// The input is followed by `count` vectors with an element for each of its features.
bool RequireFeatureVectors(const Subject& op, const Operand& input, size_t count) {
  if (!RequireElement(op, input, kFloat) || !RequireDim(op, "feature_index"_key, input))
    return false;
  const int64_t feature = op.integer("feature_index"_key);
  for (size_t i = 1; i <= count; ++i) {
    const Operand vector = op.input(i);
    if (!RequireRank(op, vector, 1) || !RequireSameElement(op, input, vector)) return false;
    if (!RequireSameSize(op, input, feature, vector, 0)) {
      return op.fault().Help("with `feature_index={}`, both count the features", feature);
    }
  }
  return true;
}

bool ProducesWithTwoVectors(const Subject& op, const Operand& input) {
  Dims features;
  features.AddFrom(input, op.integer("feature_index"_key));
  const Shape results[] = {input, features.Of(input.element()), features.Of(input.element())};
  return op.Produces(Shape::Tuple(results));
}

bool CheckBatchNormInference(const Subject& op) {
  return RequireFeatureVectors(op, op.input(0), 4) && op.Produces(op.input(0));
}

bool CheckBatchNormTraining(const Subject& op) {
  return RequireFeatureVectors(op, op.input(0), 2) && ProducesWithTwoVectors(op, op.input(0));
}

bool CheckBatchNormGrad(const Subject& op) {
  const Operand input = op.input(0);
  const Operand gradient = op.input(4);
  return RequireFeatureVectors(op, input, 3) && RequireElement(op, gradient, kFloat) &&
         RequireSameDims(op, input, gradient) && ProducesWithTwoVectors(op, input);
}

const OpCheck kNormInference(kResult, {"batch-norm-inference"}, Infer<CheckBatchNormInference>);
const OpCheck kNormTraining(kResult, {"batch-norm-training"}, Infer<CheckBatchNormTraining>);
const OpCheck kNormGrad(kResult, {"batch-norm-grad"}, Infer<CheckBatchNormGrad>);

}  // namespace
}  // namespace shape

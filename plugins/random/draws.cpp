#include "draws.h"

#include <algorithm>
#include <array>

namespace hlocheck::random {
namespace {

constexpr size_t kMostSampleEdges = 400;

// Threefry's two outputs are xored into bits, but so are a key's two words into the third.
bool JoinsOutputs(Node node, const Generator& generator) {
  return node.is("xor"_op) &&
         std::ranges::is_permutation(std::array{node.input(0), node.input(1)}, generator.outputs) &&
         !std::ranges::any_of(node.readers(),
                              [](Reader reader) { return reader.node.is("xor"_op); });
}

bool MovesBits(Node node) {
  return !node.type().is_float() &&
         (Rearranges(node) || node.is("concatenate"_op, "slice"_op, "convert"_op, "and"_op, "or"_op,
                                      "shift-left"_op, "shift-right-logical"_op));
}

bool IsAffine(Node node) {
  return Rearranges(node) ||
         node.is("add"_op, "subtract"_op, "multiply"_op, "divide"_op, "negate"_op, "maximum"_op,
                 "minimum"_op, "clamp"_op, "convert"_op);
}

// What samplers are made of, with the polynomial that HLO has for `erf_inv`.
bool ShapesSample(Node node) {
  return IsAffine(node) ||
         node.is("compare"_op, "select"_op, "abs"_op, "sign"_op, "sqrt"_op, "log"_op, "tan"_op,
                 "log-plus-one"_op, "remainder"_op, "not"_op, "chlo.erf_inv"_op);
}

// A scalar is a parameter of an array's distribution, but is data to a scalar's.
bool IsParameterOf(const Draw& draw, Node input) {
  return input.splat() ||
         (draw.shaped.element_count() > 1 && Underlying(input).element_count() == 1);
}

// `randint` adds up the remainders of two draws.
bool JoinsRemainders(Node node) {
  const auto remainder = match::Op("remainder"_op);
  return match::EitherWay("add"_op, remainder, match::Op("multiply"_op, remainder))(node);
}

void GrowSample(Draw& draw) {
  NodeSet others;
  size_t edges = 0;
  for (size_t next = 0; next < draw.sample.size(); ++next) {
    for (const Reader reader : draw.sample[next].readers()) {
      if (++edges > kMostSampleEdges) break;
      const Node node = reader.node;
      const auto is_data = [&](Node input) {
        return !draw.sample.Has(input) && !IsParameterOf(draw, input);
      };
      const bool is_shaped = ShapesSample(node) && !std::ranges::any_of(node.inputs(), is_data);
      (is_shaped || JoinsRemainders(node) ? draw.sample : others).Add(node);
    }
  }
  for (const Node node : others) {
    if (!draw.sample.Has(node)) draw.uses.push_back(node);
  }
  std::ranges::sort(draw.uses, {}, PositionOf);
}

int CountSignFlips(const Draw& draw) {
  const auto flips = [&](Node node) {
    if (node.is("subtract"_op)) return draw.sample.Has(node.input(1));
    return node.is("negate"_op, "not"_op) ||
           (node.is("multiply"_op) && std::ranges::any_of(node.inputs(), [](Node input) {
              return input.splat().value_or(0) < 0;
            }));
  };
  const bool first_use_flips = !draw.uses.empty() && flips(draw.uses.front());
  return static_cast<int>(std::ranges::count_if(draw.sample, flips)) + (first_use_flips ? 1 : 0);
}

// `erf_inv` starts with `log1p(x * -x)`.
bool InvertsErf(Node node) {
  Node x;
  return node.is("chlo.erf_inv"_op) ||
         match::Op("log-plus-one"_op,
                   match::EitherWay("multiply"_op, match::Any(x),
                                    match::Op("negate"_op, match::Same(x))))(node);
}

// Goes by the first thing that is done to the uniform numbers, but for scaling them.
void ClassifyFloats(Draw& draw) {
  const NodeSet uniform = Downstream(std::array{draw.shaped}, kMostSampleEdges, [&](Node node) {
    return IsAffine(node) && draw.sample.Has(node);
  });
  std::optional<double> width;
  std::optional<double> probability;
  for (const Node scaled : uniform) {
    if (!width && scaled.is("multiply"_op)) width = scaled.input(1).splat();
    for (const Reader reader : scaled.readers()) {
      const Node node = reader.node;
      if (InvertsErf(node)) {
        draw.distributions = kNormal;
        return;
      }
      if (node.is("compare"_op)) {
        draw.distributions |= kBernoulli;
        probability = node.input(1).splat();
      } else if (node.is("log"_op) && std::ranges::any_of(draw.sample, [&](Node outer) {
                   return outer.is("log"_op) && outer.input(0).is("negate"_op) &&
                          outer.input(0).input(0) == node;
                 })) {
        draw.distributions |= kGumbel;
      } else if (node.is("log"_op, "log-plus-one"_op, "tan"_op)) {
        draw.distributions |= kInverseTransform;
      } else if (!uniform.Has(node)) {
        draw.distributions |= kUniform;
      }
    }
  }
  if (draw.distributions == kUniform) draw.parameter = width;
  if (draw.distributions == kBernoulli) draw.parameter = probability;
}

}  // namespace

std::optional<Draw> Draw::Of(const Generator& generator) {
  const NodeSet bits = Downstream(generator.outputs, kMostSampleEdges, [&](Node node) {
    return MovesBits(node) || JoinsOutputs(node, generator);
  });
  Draw draw;
  draw.generator = &generator;
  const auto start = [&](Node node, Distribution distribution) {
    draw.shaped = node;
    draw.distributions = distribution;
    draw.sample.Add(node);
  };
  for (const Node word : bits) {
    for (const Reader reader : word.readers()) {
      const Node node = reader.node;
      if (draw.shaped) break;
      if (node.is("bitcast-convert"_op, "convert"_op) && node.type().is_float()) {
        start(node, kUniform);
      } else if (node.is("remainder"_op) && reader.input == 0) {
        start(node, kInteger);
        draw.parameter = node.input(1).splat();
      } else if (node.is("sort"_op) && reader.input == 0) {
        start(word, kPermutation);
      }
    }
  }
  if (!draw.shaped) {
    const auto joined =
        std::ranges::find_if(bits, [&](Node node) { return JoinsOutputs(node, generator); });
    if (joined == bits.end()) return {};
    start(*joined, kRawBits);
  }
  GrowSample(draw);
  if (draw.distributions == kUniform) {
    draw.distributions = 0;
    ClassifyFloats(draw);
  }
  draw.sign_flips = CountSignFlips(draw);
  if (draw.uses.empty()) return {};
  return draw;
}

std::string Draw::text() const {
  const std::string_view name = distributions == kNormal        ? "normal draw"
                                : distributions == kUniform     ? "uniform draw"
                                : distributions == kBernoulli   ? "Bernoulli draw"
                                : distributions == kGumbel      ? "Gumbel or categorical draw"
                                : distributions == kInteger     ? "draw of integers"
                                : distributions == kPermutation ? "permutation"
                                                                : "draw";
  std::string shape;
  for (const int64_t size : shaped.type().dims())
    shape += Format("{}{}", shape.empty() ? "" : "x", size);
  return shape.empty() ? Format("scalar {}", name) : Format("{} of shape {}", name, shape);
}

}  // namespace hlocheck::random

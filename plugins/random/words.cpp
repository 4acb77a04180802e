#include "words.h"

#include <algorithm>

namespace hlocheck::random {
namespace {

using Coordinates = std::vector<int64_t>;

uint64_t Mix(uint64_t hash, uint64_t more) {
  hash = (hash ^ hash >> 29U) * 0xbf58476d1ce4e5b9U + more + 0x9e3779b97f4a7c15U;
  hash = (hash ^ hash >> 32U) * 0x94d049bb133111ebU;
  return hash ^ hash >> 31U;
}

uint64_t Mix(uint64_t hash, Word word) { return Mix(Mix(hash, word.unknown), word.number); }

uint64_t Truncated(uint64_t number, int bits) {
  return bits < 64 ? number & ((uint64_t{1} << bits) - 1) : number;
}

int64_t SignExtended(uint64_t number, Element element) {
  const int spare = element.is_signed() ? 64 - element.bits() : 0;
  return static_cast<int64_t>(number << spare) >> spare;
}

Coordinates CoordinatesOf(int64_t index, Ints dims) {
  Coordinates coordinates(dims.size());
  for (size_t i = dims.size(); i-- > 0; index /= dims[i]) coordinates[i] = index % dims[i];
  return coordinates;
}

// A dimension of size 1 is stretched.
int64_t IndexOf(const Coordinates& coordinates, Ints dims) {
  int64_t index = 0;
  for (size_t i = 0; i < dims.size(); ++i)
    index = index * dims[i] + (dims[i] == 1 ? 0 : coordinates[i]);
  return index;
}

bool Compares(std::string_view direction, int64_t a, int64_t b) {
  if (a == b) return direction == "EQ" || direction == "LE" || direction == "GE";
  return direction == "NE" || direction.starts_with(a < b ? 'L' : 'G');
}

}  // namespace

std::vector<uint64_t> Words::StreamsOf(const Generator& generator) {
  constexpr int64_t kMostKeys = 8;
  // A kernel takes its key once for each element.
  const Node key = generator.counter_has_key ? generator.key[0] : Underlying(generator.key[0]);
  const int64_t count = generator.node().element_count();
  const int64_t keys =
      generator.is_threefry() ? std::clamp<int64_t>(key.element_count(), 1, count) : 1;
  std::vector<uint64_t> streams;
  for (int64_t i = 0; i < std::min(keys, kMostKeys); ++i)
    streams.push_back(StreamOf(generator, (i + 1 < kMostKeys ? i : keys - 1) * (count / keys)));
  return streams;
}

uint64_t Words::StreamOf(const Generator& generator, int64_t index) {
  constexpr int kMostSteps = 1000;
  constexpr int64_t kMostStateWords = 4;
  steps_left_ = kMostSteps;
  if (!generator.is_threefry()) {
    const Node state = generator.key[0];
    if (state.element_count() == 0 || state.element_count() > kMostStateWords)
      return state.value_number();
    uint64_t hash = 0;
    for (int64_t i = 0; i < state.element_count(); ++i) hash = Mix(hash, At(state, i));
    return hash;
  }
  std::array<Word, 4> block = BlockOf(generator, index);
  // Unless it is partitionable, the second word counts through the second half of the draw.
  const Ints dims = generator.node().type().dims();
  if (!dims.empty() && block[3] == Word{0, static_cast<uint64_t>(dims.back())}) block[3] = {};
  uint64_t hash = 1;
  for (const Word word : block) hash = Mix(hash, word);
  return hash;
}

std::array<Word, 4> Words::BlockOf(const Generator& generator, int64_t index) {
  const Type type = generator.node().type();
  std::array<Word, 4> block;
  for (const size_t i : {0, 1}) {
    // A batch of keys is broadcast, or else has the leading dimensions.
    const Node key = generator.key[i];
    const int64_t keys = std::clamp<int64_t>(key.element_count(), 1, type.element_count());
    block[i] = At(key, keys > 1 && key.type().rank() == type.rank()
                           ? IndexOf(CoordinatesOf(index, type.dims()), key.type().dims())
                           : index / (type.element_count() / keys));
    const Word counter = At(generator.counter[i], index);
    const Word added = generator.counter_has_key ? block[i] : Word();
    block[2 + i] = {counter.unknown - added.unknown, Truncated(counter.number - added.number, 32)};
  }
  return block;
}

Word Words::At(Node node, int64_t index) {
  constexpr int kMostDepth = 200;
  constexpr size_t kMostKnown = 1 << 19;
  if (const auto found = known_.find({node.id(), index}); found != known_.end())
    return found->second;
  const auto opaque = [&] { return Word{Mix(node.value_number(), index)}; };
  if (index < 0 || index >= node.element_count() || depth_ == kMostDepth || steps_left_ == 0 ||
      known_.size() >= kMostKnown)
    return opaque();
  const Element element = node.type().element();
  if (!element.is_integer() && !element.is_bool()) return opaque();
  --steps_left_;
  ++depth_;
  const std::optional<Word> evaluated = Evaluate(node, index);
  --depth_;
  Word word = evaluated ? *evaluated : opaque();
  word.number = Truncated(word.number, element.bits());
  return known_[{node.id(), index}] = word;
}

std::optional<Word> Words::Evaluate(Node node, int64_t index) {
  if (const Generator* generator = generators_.Making(node);
      generator != nullptr && generator->is_threefry()) {
    uint64_t hash = node == generator->node() ? 2 : 3;
    for (const Word word : BlockOf(*generator, index)) hash = Mix(hash, word);
    return Word{hash};
  }
  if (node.is_carry() ||
      (node.kind() == HLOCHECK_NODE_MANUAL_INPUT && node.type() == node.input(0).type())) {
    return At(node.input(0), index);
  }
  if (!node.is_op()) return {};
  if (node.is("constant"_op)) {
    constexpr int64_t kMostRead = 1024;
    if (node.splat()) {
      int64_t number = 0;
      if (!node.op().attribute("literal"_key).ReadLiteral(std::span(&number, 1))) return {};
      return Word{0, static_cast<uint64_t>(number)};
    }
    const Ints elements = node.element_count() <= kMostRead ? node.elements() : Ints();
    if (elements.empty()) return {};
    return Word{0, static_cast<uint64_t>(elements[index])};
  }
  if (node.is("iota"_op)) {
    const Coordinates at = CoordinatesOf(index, node.type().dims());
    const auto dimension = static_cast<size_t>(node.op().integer("iota_dimension"_key));
    if (dimension >= at.size()) return {};
    return Word{0, static_cast<uint64_t>(at[dimension])};
  }
  constexpr size_t kMostInputs = 64;
  if (node.inputs().empty() || node.inputs().size() > kMostInputs ||
      std::ranges::any_of(node.inputs(), [](Node input) { return input.element_count() == 0; })) {
    return {};
  }
  return node.op().opcode().is_elementwise() ? Computed(node, index) : Moved(node, index);
}

std::optional<Word> Words::Moved(Node node, int64_t index) {
  const Op op = node.op();
  const Node input = node.input(0);
  const Ints dims = input.type().dims();
  const Coordinates at = CoordinatesOf(index, node.type().dims());
  const Ints dimensions = op.ints("dimensions"_key);
  Coordinates from(dims.size());
  if (op.is("reshape"_op)) return At(input, index);
  if (op.is("bitcast"_op)) {
    // It is a reshape where layouts leave no choice.
    const auto is_flat = [](Ints sizes) {
      return std::ranges::count_if(sizes, [](int64_t size) { return size != 1; }) <= 1;
    };
    if (!is_flat(dims) || !is_flat(node.type().dims())) return {};
    return At(input, index);
  }
  if (op.is("bitcast-convert"_op) && input.element_count() == 2 * node.element_count())
    return Word{Mix(Mix(4, At(input, 2 * index)), At(input, 2 * index + 1))};
  if (op.is("concatenate"_op) && dimensions.size() == 1) {
    from = at;
    for (const Node part : node.inputs()) {
      const int64_t size = part.type().dim(dimensions[0]);
      if (from[dimensions[0]] < size) return At(part, IndexOf(from, part.type().dims()));
      from[dimensions[0]] -= size;
    }
    return {};
  }
  for (size_t i = 0; i < dims.size(); ++i) {
    if (op.is("broadcast"_op) && dimensions.size() == dims.size()) {
      from[i] = at[dimensions[i]];
    } else if (op.is("transpose"_op) && dimensions.size() == dims.size()) {
      from[dimensions[i]] = at[i];
    } else if (op.is("slice"_op)) {
      const Ints strides = op.ints("slice_strides"_key);
      from[i] = op.ints("slice_starts"_key)[i] + at[i] * (strides.empty() ? 1 : strides[i]);
    } else if (op.is("dynamic-slice"_op) && node.inputs().size() == dims.size() + 1) {
      const Word start = At(node.input(i + 1), 0);
      if (!start.is_known()) return {};
      from[i] = at[i] +
                std::clamp<int64_t>(SignExtended(start.number, node.input(i + 1).type().element()),
                                    0, std::max<int64_t>(dims[i] - node.type().dim(i), 0));
    } else {
      return {};
    }
  }
  if (dims.empty() && !op.is("broadcast"_op)) return {};
  return At(input, IndexOf(from, dims));
}

std::optional<Word> Words::Computed(Node node, int64_t index) {
  const auto input = [&](size_t i) {
    return At(node.input(i), node.input(i).element_count() == 1 ? 0 : index);
  };
  const Element from = node.input(0).type().element();
  if (!from.is_integer() && !from.is_bool()) return {};
  const Word a = input(0);
  if (node.is("select"_op)) {
    return a.is_known() ? std::optional(input(a.number != 0 ? 1 : 2)) : std::nullopt;
  }
  if (node.is("convert"_op) && node.type().element().is_integer()) {
    if (a.is_known()) return Word{0, static_cast<uint64_t>(SignExtended(a.number, from))};
    return from.bits() == node.type().element().bits() ? a : Word{Mix(node.type().id(), a)};
  }
  if (node.inputs().size() != 2) return {};
  const Word b = input(1);
  if (node.is("add"_op) && from.is_integer())
    return Word{a.unknown + b.unknown, a.number + b.number};
  if (node.is("subtract"_op)) return Word{a.unknown - b.unknown, a.number - b.number};
  if (a.is_known() && b.is_known()) {
    if (node.is("multiply"_op)) return Word{0, a.number * b.number};
    if (node.is("and"_op)) return Word{0, a.number & b.number};
    if (node.is("shift-right-logical"_op)) return Word{0, b.number < 64 ? a.number >> b.number : 0};
    if (node.is("compare"_op) && from.is_signed()) {
      const bool holds = Compares(node.op().string("direction"_key), SignExtended(a.number, from),
                                  SignExtended(b.number, from));
      return Word{0, holds ? 1U : 0U};
    }
  }
  if (node.is("compare"_op)) return {};
  return Word{Mix(Mix(Mix(node.op().opcode().id(), from.id()), a), b)};
}

}  // namespace hlocheck::random

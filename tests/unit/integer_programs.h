// Random HLO programs over narrow integers, with an interpreter that shares no code with hlocheck.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace hlocheck::integer_programs {

using Numbers = std::vector<int64_t>;
using Leaves = std::vector<Numbers>;

struct Array {
  bool operator==(const Array&) const = default;
  int64_t count() const { return std::reduce(dims.begin(), dims.end(), 1L, std::multiplies()); }
  Array With(Numbers other) const { return {bits, is_signed, std::move(other)}; }
  std::string element() const {
    return bits == 1 ? "pred" : fmt::format("{}{}", is_signed ? 's' : 'u', bits);
  }
  std::string text() const { return fmt::format("{}[{}]", element(), fmt::join(dims, ",")); }
  int64_t Wrap(int64_t number) const {
    if (bits == 1) return number != 0 ? 1 : 0;
    const int64_t size = int64_t{1} << bits;
    const int64_t low_bits = number & (size - 1);
    return is_signed && low_bits >= size / 2 ? low_bits - size : low_bits;
  }

  int bits;
  bool is_signed;
  Numbers dims = {};
};

struct Function;

// One run of a function.
struct Frame {
  const Numbers& operator[](size_t step) const { return values[step][0]; }

  Leaves arguments;
  std::vector<Leaves> values;  // Of the steps so far.
  // Runs a callee of the current step.
  std::function<Leaves(const Function&, uint32_t callee, Leaves)> call;
};

struct Step {
  std::string name;
  std::vector<Array> leaves;
  std::function<Leaves(Frame&)> run;  // Gives numbers that have not yet wrapped.
  bool is_tuple = false;
};

struct Function {
  std::string name;
  std::string text;
  std::vector<Step> steps;  // The last is its root.
};

class Program {
 public:
  explicit Program(uint64_t seed) : random_(seed) {
    parameters_ = {AnyArray(), AnyArray().With({})};
    entry_ = &Define(parameters_, "ENTRY ", [&] {
      std::vector<size_t> results(5);
      for (size_t& result : results) result = Make(AnyArray());
      Tuple(results);
    });
  }

  const std::string& text() const { return text_; }
  const Function& entry() const { return *entry_; }
  Leaves AnyArguments() {
    Leaves arguments;
    for (const Array& type : parameters_) arguments.push_back(AnyNumbers(type));
    return arguments;
  }

 private:
  using Binary = int64_t (*)(int64_t, int64_t);
  static constexpr int kMostDepth = 4;
  static constexpr int kMostNesting = 3;

  int64_t Below(size_t count) { return static_cast<int64_t>(random_() % count); }
  template <class Item>
  Item OneOf(std::initializer_list<Item> items) {
    return items.begin()[Below(items.size())];
  }
  Array AnyArray() {
    return OneOf<Array>({{8, true}, {8, true}, {8, true}, {8, false}, {16, true}})
        .With(OneOf<Numbers>({{}, {}, {4}, {4}, {3, 4}, {4, 4}}));
  }
  int64_t AnyNumber(const Array& type) {
    return type.Wrap(OneOf({Below(2), Below(6), Below(6), Below(9) - 4, Below(70), Below(256)}));
  }
  Numbers AnyNumbers(const Array& type) {
    Numbers numbers(type.count());
    for (int64_t& number : numbers) number = AnyNumber(type);
    return numbers;
  }

  const Step& At(size_t step) const { return current_->steps[step]; }
  Array TypeOf(size_t step) const { return At(step).leaves[0]; }
  static std::string TupleText(const std::vector<Array>& leaves) {
    std::vector<std::string> texts(leaves.size());
    std::ranges::transform(leaves, texts.begin(), &Array::text);
    return fmt::format("({})", fmt::join(texts, ", "));
  }
  std::string Call(std::string_view opcode, const std::vector<size_t>& operands) const {
    std::vector<std::string> names(operands.size());
    std::ranges::transform(operands, names.begin(), [&](size_t step) { return At(step).name; });
    return fmt::format("{}({})", opcode, fmt::join(names, ", "));
  }

  size_t Add(Step step, const std::string& op) {
    step.name = fmt::format("v{}", names_++);
    current_->text +=
        fmt::format("  {} = {} {}\n", step.name,
                    step.is_tuple ? TupleText(step.leaves) : step.leaves[0].text(), op);
    current_->steps.push_back(std::move(step));
    return current_->steps.size() - 1;
  }
  // `element(frame, i)` gives the result's element number `i`.
  size_t Map(const Array& type, const std::string& op,
             const std::function<int64_t(const Frame&, int64_t)>& element) {
    const auto run = [element, count = type.count()](Frame& frame) {
      Numbers numbers(count);
      for (int64_t i = 0; i < count; ++i) numbers[i] = element(frame, i);
      return Leaves{numbers};
    };
    return Add({"", {type}, run}, op);
  }
  size_t Tuple(const std::vector<size_t>& members) {
    Step step{.is_tuple = true};
    for (const size_t member : members) step.leaves.push_back(TypeOf(member));
    step.run = [members](Frame& frame) {
      Leaves leaves;
      for (const size_t member : members) leaves.push_back(frame[member]);
      return leaves;
    };
    return Add(step, Call("tuple", members));
  }
  // Gives the step of the first member. The others follow it.
  size_t Untuple(size_t tuple) {
    for (size_t k = 0; k < At(tuple).leaves.size(); ++k) {
      Map(Array(At(tuple).leaves[k]),
          Call("get-tuple-element", {tuple}) + fmt::format(", index={}", k),
          [=](const Frame& frame, int64_t i) { return frame.values[tuple][k][i]; });
    }
    return tuple + 1;
  }

  // Its one parameter is a tuple, whose members are its steps from 1 on.
  const Function& Define(const std::vector<Array>& parameters, std::string_view prefix,
                         const std::function<void()>& body) {
    Function& function = functions_.emplace_back(Function{fmt::format("f{}", names_++)});
    Function* const outer = std::exchange(current_, &function);
    const int outer_depth = std::exchange(depth_, nesting_++ == 0 ? 0 : 1);
    Untuple(
        Add({"", parameters, [](Frame& frame) { return frame.arguments; }, true}, "parameter(0)"));
    body();
    text_ += fmt::format("{}{} {{\n{}}}\n", prefix, function.name, function.text);
    --nesting_;
    depth_ = outer_depth;
    current_ = outer;
    return function;
  }

  size_t Splat(const Array& type, int64_t number) {
    const auto same = [=](const Frame& /*frame*/, int64_t /*i*/) { return number; };
    const size_t scalar = Map(type.With({}), fmt::format("constant({})", type.Wrap(number)), same);
    return type.dims.empty() ? scalar : Broadcast(type, scalar);
  }
  size_t Broadcast(const Array& type, size_t scalar) {
    return Map(type, Call("broadcast", {scalar}) + ", dimensions={}",
               [=](const Frame& frame, int64_t /*i*/) { return frame[scalar][0]; });
  }
  size_t Apply(const Array& type, const std::string& op, size_t a, size_t b, Binary function) {
    return Map(type, op,
               [=](const Frame& frame, int64_t i) { return function(frame[a][i], frame[b][i]); });
  }
  size_t Sum(size_t a, size_t b) {
    return Apply(TypeOf(a), Call("add", {a, b}), a, b, [](int64_t x, int64_t y) { return x + y; });
  }
  size_t Compare(size_t a, size_t b, std::string_view direction) {
    const bool if_less = direction[0] == 'L' || direction == "NE";
    const bool if_greater = direction[0] == 'G' || direction == "NE";
    const bool if_equal = direction == "EQ" || direction == "LE" || direction == "GE";
    return Map({1, false, TypeOf(a).dims},
               Call("compare", {a, b}) + fmt::format(", direction={}", direction),
               [=](const Frame& frame, int64_t i) {
                 const int64_t difference = frame[a][i] - frame[b][i];
                 return difference < 0 ? if_less : difference > 0 ? if_greater : if_equal;
               });
  }
  std::string_view AnyDirection() { return OneOf({"LT", "LE", "GT", "GE", "EQ", "NE"}); }
  size_t Select(size_t predicate, size_t a, size_t b) {
    return Map(TypeOf(a), Call("select", {predicate, a, b}), [=](const Frame& frame, int64_t i) {
      return frame[frame[predicate][i] != 0 ? a : b][i];
    });
  }

  // A value that is there already, or a new one.
  size_t Get(const Array& type) {
    std::vector<size_t> found;
    for (size_t step = 0; step < current_->steps.size(); ++step) {
      if (!At(step).is_tuple && At(step).leaves[0] == type) found.push_back(step);
    }
    if (!found.empty() && (depth_ >= kMostDepth || Below(2) == 0))
      return found[Below(found.size())];
    return depth_ >= kMostDepth || Below(4) == 0 ? Source(type) : Make(type);
  }
  size_t GetOrSplat(const Array& type) {
    return Below(2) == 0 ? Get(type) : Splat(type, AnyNumber(type));
  }

  size_t Source(const Array& type) {
    if (type.dims.empty() || type.bits == 1) return Splat(type, AnyNumber(type));
    if (Below(4) == 0) return Broadcast(type, Get(type.With({})));
    if (type.dims.size() == 1 && Below(3) == 0) {
      const Numbers numbers = AnyNumbers(type);
      return Map(type, fmt::format("constant({{{}}})", fmt::join(numbers, ", ")),
                 [=](const Frame& /*frame*/, int64_t i) { return numbers[i]; });
    }
    const int64_t dim = Below(type.dims.size());
    const int64_t stride = dim + 1 < std::ssize(type.dims) ? type.dims[1] : 1;
    return Map(type, fmt::format("iota(), iota_dimension={}", dim),
               [=](const Frame& /*frame*/, int64_t i) { return i / stride % type.dims[dim]; });
  }

  size_t Make(const Array& type) {
    ++depth_;
    const int64_t kind = Below(nesting_ <= kMostNesting && names_ < 150 ? 16 : 13);
    const size_t made = type.bits == 1 ? Predicate(type)
                        : kind < 6     ? Arithmetic(type)
                        : kind < 8     ? Choice(type)
                        : kind < 11    ? Movement(type)
                        : kind < 13    ? Reduction(type)
                        : kind < 15    ? Loop(type)
                                       : CallOrBranch(type);
    --depth_;
    return made;
  }

  size_t Predicate(const Array& type) {
    if (Below(4) == 0) {
      const size_t a = Get(type);
      const size_t b = Get(type);
      return Below(2) == 0 ? Apply(type, Call("and", {a, b}), a, b,
                                   [](int64_t x, int64_t y) { return x & y; })
                           : Apply(type, Call("or", {a, b}), a, b,
                                   [](int64_t x, int64_t y) { return x | y; });
    }
    const size_t a = Get(AnyArray().With(type.dims));
    const size_t b = GetOrSplat(TypeOf(a));
    return Compare(a, b, AnyDirection());
  }

  size_t Arithmetic(const Array& type) {
    using X = int64_t;
    const size_t a = Get(type);
    const auto unary = [&](const char* opcode, Binary function) {
      return Apply(type, Call(opcode, {a}), a, a, function);
    };
    const auto binary = [&](const char* opcode, size_t b, Binary function) {
      return Apply(type, Call(opcode, {a, b}), a, b, function);
    };
    switch (Below(type.is_signed ? 18 : 15)) {
      case 0:
      case 1:
        return Sum(a, GetOrSplat(type));
      case 2:
      case 3:
        return binary("subtract", GetOrSplat(type), [](X x, X y) { return x - y; });
      case 4:
      case 5:
        return binary("multiply", GetOrSplat(type), [](X x, X y) { return x * y; });
      case 6:
        return binary("divide", GetOrSplat(type), [](X x, X y) { return y != 0 ? x / y : -1; });
      case 7:
        return binary("remainder", GetOrSplat(type), [](X x, X y) { return y != 0 ? x % y : x; });
      case 8:
        return binary("maximum", GetOrSplat(type), [](X x, X y) { return std::max(x, y); });
      case 9:
        return binary("minimum", GetOrSplat(type), [](X x, X y) { return std::min(x, y); });
      case 10:
        return binary("and", GetOrSplat(type), [](X x, X y) { return x & y; });
      case 11:
        return binary("shift-left", Splat(type, Below(8)), [](X x, X y) { return x << y; });
      case 12:
        return unary("not", [](X x, X /*y*/) { return ~x; });
      case 13:
      case 14: {
        const size_t from = Get((Below(4) == 0 ? Array{1, false} : AnyArray()).With(type.dims));
        return Apply(type, Call("convert", {from}), from, from, [](X x, X /*y*/) { return x; });
      }
      case 15:
        return unary("negate", [](X x, X /*y*/) { return -x; });
      case 16:
        return unary("abs", [](X x, X /*y*/) { return std::abs(x); });
      default:
        return binary("shift-right-arithmetic", Splat(type, Below(8)),
                      [](X x, X y) { return x >> y; });
    }
  }

  size_t Choice(const Array& type) {
    const size_t a = Get(type);
    const size_t b = GetOrSplat(type);
    if (Below(3) == 0) return Select(Get({1, false, type.dims}), a, b);
    const size_t test = Compare(a, b, AnyDirection());
    const size_t other = Below(3) == 0 ? GetOrSplat(type) : Sum(a, Splat(type, AnyNumber(type)));
    return Below(2) == 0 ? Select(test, other, a) : Select(test, a, other);
  }

  // The result's element `i` is the operand's element `offset(i)`.
  size_t Move(const Array& type, const char* opcode, Numbers from, const char* attributes,
              const std::function<int64_t(int64_t)>& offset) {
    const size_t a = Get(type.With(std::move(from)));
    return Map(type, Call(opcode, {a}) + attributes,
               [=](const Frame& frame, int64_t i) { return frame[a][offset(i)]; });
  }

  // One row of an array, as a `scan` takes it.
  size_t Row(const Array& type) {
    const size_t rows = Get(type.With(type.dims.empty() ? Numbers{4} : Numbers{4, 4}));
    const size_t row = TypeOf(1).dims.empty() && Below(3) != 0 ? 1 : Get({8, true});
    const int64_t count = type.count();
    const std::string op = type.dims.empty()
                               ? Call("dynamic-slice", {rows, row}) + ", dynamic_slice_sizes={1}"
                               : Call("dynamic-slice", {rows, row, Splat(TypeOf(row), 0)}) +
                                     ", dynamic_slice_sizes={1,4}";
    const size_t slice = Map(type.With(type.dims.empty() ? Numbers{1} : Numbers{1, 4}), op,
                             [=](const Frame& frame, int64_t i) {
                               return frame[rows][std::clamp(frame[row][0], 0L, 3L) * count + i];
                             });
    return Apply(type, Call("reshape", {slice}), slice, slice,
                 [](int64_t x, int64_t /*y*/) { return x; });
  }

  size_t Movement(const Array& type) {
    const int64_t kind = Below(5);
    if (type.dims.empty() || (type.dims.size() == 1 && kind == 0)) return Row(type);
    if (kind == 1) {
      const size_t table = Get(type.With({4}));
      const size_t at = Get(AnyArray().With(type.dims));
      return Map(
          type,
          Call("gather", {table, at}) +
              fmt::format(", offset_dims={{}}, collapsed_slice_dims={{0}}, slice_sizes={{1}}, "
                          "start_index_map={{0}}, index_vector_dim={}",
                          type.dims.size()),
          [=](const Frame& frame, int64_t i) {
            return frame[table][std::clamp(frame[at][i], 0L, 3L)];
          });
    }
    if (type.dims.size() == 1) {
      if (kind == 2)
        return Move(type, "reverse", {4}, ", dimensions={0}", [](auto i) { return 3 - i; });
      const size_t a = Get(type);
      if (kind == 3) {
        return Map(type,
                   Call("sort", {a}) + ", dimensions={0}, to_apply=" + Reducer(type, "compare"),
                   [=](const Frame& frame, int64_t i) {
                     Numbers sorted = frame[a];
                     std::ranges::sort(sorted);
                     return sorted[i];
                   });
      }
      const size_t head =
          Move(type.With({2}), "slice", {4}, ", slice={[1:3]}", [](auto i) { return i + 1; });
      const size_t filler = Get(type.With({}));
      return Map(type, Call("pad", {head, filler}) + ", padding=1_0_1",
                 [=](const Frame& frame, int64_t i) {
                   return i % 2 == 1 ? frame[head][i / 2] : frame[filler][0];
                 });
    }
    if (kind == 0)
      return Move(type, "broadcast", {4}, ", dimensions={1}", [](auto i) { return i % 4; });
    if (type.dims[0] == 3)
      return Move(type, "slice", {4, 4}, ", slice={[1:4],[0:4]}", [](auto i) { return i + 4; });
    if (kind == 2)
      return Move(type, "broadcast", {4}, ", dimensions={0}", [](auto i) { return i / 4; });
    return Move(type, "transpose", {4, 4}, ", dimensions={1,0}",
                [](auto i) { return i % 4 * 4 + i / 4; });
  }

  std::string Reducer(const Array& type, std::string_view opcode) {
    std::string name = fmt::format("r{}", names_++);
    const bool compares = opcode == "compare";
    text_ += fmt::format(
        "{0} {{\n  a = {1}[] parameter(0)\n  b = {1}[] parameter(1)\n  c = {2}[] {3}(a, "
        "b){4}\n}}\n",
        name, type.element(), compares ? "pred" : type.element(), opcode,
        compares ? ", direction=LT" : "");
    return name;
  }

  size_t Reduction(const Array& type) {
    const bool adds = Below(3) != 0;
    const std::string reducer = ", to_apply=" + Reducer(type, adds ? "add" : "maximum");
    const size_t initial = Splat(type.With({}), 0);
    const auto combine = [adds](int64_t x, int64_t y) { return adds ? x + y : std::max(x, y); };
    if (type.dims.size() == 2 || (type.dims.size() == 1 && Below(2) == 0)) {
      const size_t a = Get(type);
      return Map(type,
                 Call("reduce-window", {a, initial}) + reducer +
                     (type.dims.size() == 2 ? ", window={size=1x4 pad=0_0x3_0}"
                                            : ", window={size=4 pad=3_0}"),
                 [=](const Frame& frame, int64_t i) {
                   return std::accumulate(&frame[a][i - i % 4], &frame[a][i] + 1, 0L, combine);
                 });
    }
    const size_t a = Get(type.With(type.dims.empty() ? Numbers{4} : Numbers{3, 4}));
    return Map(type, Call("reduce", {a, initial}) + ", dimensions={0}" + reducer,
               [=, stride = type.count()](const Frame& frame, int64_t i) {
                 int64_t total = 0;
                 for (; i < std::ssize(frame[a]); i += stride) total = combine(total, frame[a][i]);
                 return total;
               });
  }

  size_t Loop(const Array& type) {
    const Array counter = AnyArray().With({});
    const bool is_scan = Below(2) == 0;
    const int64_t step = is_scan ? 1 : OneOf({1, 2, 3, 50, -1, -2});
    const int64_t first = is_scan ? 0 : AnyNumber(counter);
    const int64_t limit = is_scan ? 4 : first + step * Below(4) + Below(2);
    const size_t start = Below(6) == 0 ? Get(counter) : Splat(counter, first);
    const size_t state = Tuple({start, Get(type), Get(Below(2) == 0 ? counter : AnyArray())});
    const std::vector<Array> leaves = At(state).leaves;
    const Function& condition = Define(leaves, "", [&] {
      const size_t bound = Below(8) == 0 ? Get(counter) : Splat(counter, limit);
      const size_t test = Below(8) == 0   ? Compare(1, bound, AnyDirection())
                          : Below(2) == 0 ? Compare(1, bound, step > 0 ? "LT" : "GE")
                                          : Compare(bound, 1, step > 0 ? "GT" : "LT");
      if (Below(6) != 0) return;
      const size_t more = Get({1, false});
      Apply({1, false}, Call("and", {test, more}), test, more,
            [](int64_t x, int64_t y) { return x & y; });
    });
    const Function& body = Define(leaves, "", [&] {
      const auto next = [&](size_t carry) {
        const Array carried = TypeOf(carry);
        const int64_t kind = Below(4);
        return kind == 0 ? carry : kind == 1 ? Sum(carry, GetOrSplat(carried)) : Make(carried);
      };
      Tuple({Sum(1, Splat(counter, step)), next(2), next(3)});
    });
    const auto run = [state, &condition, &body](Frame& frame) {
      Leaves carried = frame.values[state];
      while (frame.call(condition, 0, carried)[0][0] != 0) carried = frame.call(body, 1, carried);
      return carried;
    };
    return 1 + Untuple(Add({"", leaves, run, true},
                           Call("while", {state}) +
                               fmt::format(", condition={}, body={}", condition.name, body.name)));
  }

  size_t CallOrBranch(const Array& type) {
    const size_t arguments = Tuple({TypeOf(1).dims.empty() ? 1 : Get({8, true}), Get(type)});
    const std::vector<Array> leaves = At(arguments).leaves;
    const auto define = [&] { return &Define(leaves, "", [&] { Tuple({Make(type)}); }); };
    const Function* const first = define();
    if (Below(2) == 0) {
      const auto run = [=](Frame& frame) { return frame.call(*first, 0, frame.values[arguments]); };
      return Untuple(
          Add({"", {type}, run, true}, Call("call", {arguments}) + ", to_apply=" + first->name));
    }
    const Function* const second = define();
    const size_t predicate = Get({1, false});
    const auto run = [=](Frame& frame) {
      const bool is_true = frame[predicate][0] != 0;
      return frame.call(is_true ? *first : *second, is_true ? 0 : 1, frame.values[arguments]);
    };
    return Untuple(Add(
        {"", {type}, run, true},
        Call("conditional", {predicate, arguments, arguments}) +
            fmt::format(", true_computation={}, false_computation={}", first->name, second->name)));
  }

  std::mt19937_64 random_;
  std::string text_ = "HloModule generated\n";
  std::deque<Function> functions_;
  std::vector<Array> parameters_;
  const Function* entry_ = nullptr;
  Function* current_ = nullptr;
  int names_ = 0;
  int depth_ = 0;    // Of the expression that is being made.
  int nesting_ = 0;  // Of the functions that are being made.
};

}  // namespace hlocheck::integer_programs

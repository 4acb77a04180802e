// The attributes of `sdy`. Only their grammar is checked here.
#include <charconv>

#include "core/formats/mlir/text/term_reader.h"
#include "core/support/format.h"

namespace hlocheck::stablehlo {
namespace {

class SdyReader {
 public:
  explicit SdyReader(TermReader& terms)
      : terms_(terms), in_(terms.in()), maker_(in_.attributes()), builder_(in_.builder()) {}

  AttributeId Read(Subkind subkind) {
    const Parser::Nested nested(in_);
    const uint32_t begin = in_.offset();
    if (in_.Peek() == '#') {
      const AttributeId value = terms_.ReadAttribute();
      if (value == kNone) throw Abandoned{};
      if (maker_.SubkindOf(value) == subkind) return value;
      in_.Fail(ReaderRule::kAttributeValue, in_.From(begin),
               Format("this must be {}", InfoOf(subkind).name));
    }
    switch (subkind) {
      case Subkind::kAxis:
        return Axis();
      case Subkind::kAxisList:
        return ListOf('{', '}', Subkind::kAxis, subkind);
      case Subkind::kAxisLists:
        return ListOf('[', ']', Subkind::kAxisList, subkind);
      case Subkind::kAllToAllParam:
        return AllToAllParam();
      case Subkind::kAllToAllParams:
        return ListOf('[', ']', Subkind::kAllToAllParam, subkind);
      case Subkind::kDimensionSharding:
        return DimensionSharding();
      case Subkind::kEdge:
        return Edge();
      case Subkind::kEdgeEnd:
        return EdgeEnd();
      case Subkind::kManualAxes:
        return in_.ListAttribute('{', '}', subkind, [&] { return in_.StringAttribute(); });
      case Subkind::kMesh:
        return Mesh();
      case Subkind::kMeshAxis:
        return maker_.Record(subkind, {in_.StringAttribute(), (in_.Expect('='), Int())});
      case Subkind::kPropagationStep:
        return PropagationStep();
      case Subkind::kSharding:
        return Sharding();
      case Subkind::kShardingRule:
        return ShardingRule();
      default:
        in_.Expect('<');
        const AttributeId list = ListOf(
            '[', ']',
            subkind == Subkind::kShardingPerValue ? Subkind::kSharding : Subkind::kPropagationStep,
            subkind);
        in_.Expect('>');
        return list;
    }
  }

  AttributeId ListOf(char open, char close, Subkind item, Subkind subkind = Subkind::kList) {
    return in_.ListAttribute(open, close, subkind, [&] { return Read(item); });
  }

 private:
  AttributeId Int() { return builder_.AddInt(in_.ExpectInt()); }

  // `"x"` or `"x":(2)4`
  AttributeId Axis() {
    const AttributeId name = in_.StringAttribute();
    if (!in_.Eat(':')) return maker_.Record(Subkind::kAxis, {name});
    in_.Expect('(');
    const AttributeId pre_size = Int();
    in_.Expect(')');
    return maker_.Record(Subkind::kAxis, {name, pre_size, Int()});
  }

  // `{"x"}: 0->1`
  AttributeId AllToAllParam() {
    const AttributeId axes = ListOf('{', '}', Subkind::kAxis);
    in_.Expect(':');
    const AttributeId source = Int();
    in_.Expect("->");
    return maker_.Record(Subkind::kAllToAllParam, {axes, source, Int()});
  }

  // `{"x", ?}p1`
  AttributeId DimensionSharding() {
    const Parser::Stacked axes(in_);
    bool is_closed = true;
    in_.List('{', '}', [&] {
      const uint32_t begin = in_.offset();
      if (in_.Eat('?')) {
        is_closed = false;
        if (in_.Peek() != '}') in_.Unexpected("`}`");
      } else {
        const AttributeId axis = Axis();
        axes.Push({kNone, axis, in_.From(begin)});
      }
    });
    AttributeId priority = kNone;
    if (const Span word = in_.EatWord(); !word.empty()) {
      const std::optional<int64_t> number = PlainNumber(in_.Text(word).substr(1));
      if (in_.Text(word)[0] != 'p' || !number) {
        in_.Fail(ReaderRule::kAttributeValue, word,
                 Format("{} is no priority, such as `p0` or `p12`", in_.Quote(word)));
      }
      priority = builder_.AddInt(*number);
    }
    return maker_.Record(Subkind::kDimensionSharding,
                         {maker_.List(axes.entries(), {}), builder_.AddBool(is_closed), priority});
  }

  // Digits, with no needless zero.
  static std::optional<int64_t> PlainNumber(std::string_view text) {
    int64_t number = 0;
    const auto [last, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || last != text.data() + text.size()) return {};
    return text.size() > 1 && text[0] == '0' ? std::nullopt : std::optional(number);
  }

  // `<["x"=2], device_ids=[1, 0]>`
  AttributeId Mesh() {
    in_.Expect('<');
    const AttributeId axes = ListOf('[', ']', Subkind::kMeshAxis);
    std::span<const int64_t> devices;
    if (in_.Eat(',')) {
      in_.ExpectKey("device_ids");
      RefuseEmptyList();
      devices = in_.IntList();
    }
    in_.Expect('>');
    return maker_.Record(Subkind::kMesh, {axes, builder_.AddIntList(devices)});
  }

  void RefuseEmptyList() {
    const Scanner inner = in_.After(1);
    if (inner.Peek() != ']' && inner.Peek() != '}') return;
    in_.Fail(ReaderRule::kAttributeValue, {in_.offset(), inner.offset() + 1},
             "this list cannot be empty, so leave it out");
  }

  // `<@mesh, [{"x"}, {}], replicated={"y"}, unreduced=max{"z"}>`
  AttributeId Sharding() {
    in_.Expect('<');
    const AttributeId mesh = in_.EatWord("mesh") ? Read(Subkind::kMesh) : in_.SymbolAttribute();
    in_.Expect(',');
    const AttributeId dimensions = ListOf('[', ']', Subkind::kDimensionSharding);
    AttributeId replicated = kNone;
    AttributeId unreduced = kNone;
    AttributeId reduction = kNone;
    while (in_.Eat(',')) {
      const bool is_replicated = replicated == kNone && in_.EatKey("replicated");
      if (!is_replicated) {
        if (unreduced != kNone || !in_.EatWord("unreduced")) {
          in_.Unexpected("`replicated` or `unreduced`, once each");
        }
        if (in_.Eat('=') && in_.Peek() != '{') reduction = ReadBody(terms_, Subkind::kReductionOp);
      }
      RefuseEmptyList();
      (is_replicated ? replicated : unreduced) = ListOf('{', '}', Subkind::kAxis);
    }
    in_.Expect('>');
    const auto or_empty = [&](AttributeId list) {
      return list != kNone ? list : builder_.AddList({});
    };
    return maker_.Record(Subkind::kSharding,
                         {mesh, dimensions, or_empty(replicated), or_empty(unreduced), reduction});
  }

  // A word of factors: `i` to `z` are 0 to 17, and `z_1` is 18.
  std::vector<int64_t> Factors() {
    const Span word = in_.EatWord();
    std::vector<int64_t> factors;
    for (std::string_view text = in_.Text(word); !text.empty();) {
      const bool is_numbered = text.starts_with("z_");
      const size_t size = is_numbered ? SkipAll(text.data() + 2, kDigit) - text.data() : 1;
      const int64_t number = is_numbered ? PlainNumber(text.substr(2, size - 2)).value_or(0) : 0;
      if (text[0] < 'i' || text[0] > 'z' || (is_numbered && (number == 0 || number > INT32_MAX))) {
        in_.Fail(ReaderRule::kAttributeValue, word,
                 Format("factors are named `i` to `z`, then `z_1` and on, but this is {}",
                        in_.Quote(word)));
      }
      factors.push_back(text[0] - 'i' + number);
      text.remove_prefix(size);
    }
    return factors;
  }

  int64_t Factor() {
    const Span word = in_.PeekWord();
    if (word.empty()) in_.Unexpected("a factor, such as `i`");
    const std::vector<int64_t> factors = Factors();
    if (factors.size() == 1) return factors[0];
    in_.Fail(ReaderRule::kAttributeValue, word, Format("{} is several factors", in_.Quote(word)));
  }

  AttributeId Mappings() {
    if (in_.At("()")) {
      in_.Fail(ReaderRule::kAttributeValue, {in_.offset(), in_.offset() + 2},
               "a sharding rule maps at least one operand and one result");
    }
    return in_.ListAttribute('(', ')', Subkind::kList, [&] {
      return in_.ListAttribute('[', ']', Subkind::kList,
                               [&] { return builder_.AddIntList(Factors()); });
    });
  }

  AttributeId FactorSizes() {
    std::vector<int64_t> sizes;
    if (in_.Peek() != '{') return builder_.AddIntList(sizes);
    in_.List('{', '}', [&] {
      const Span word = in_.PeekWord();
      if (Factor() != std::ssize(sizes)) {
        in_.Fail(ReaderRule::kAttributeValue, word, "factors' sizes must be in order, from `i`");
      }
      in_.Expect('=');
      sizes.push_back(in_.ExpectInt());
    });
    return builder_.AddIntList(sizes);
  }

  AttributeId FactorSet(std::string_view name) {
    std::vector<int64_t> factors;
    if (in_.EatKey(name) && in_.Peek() == '{') {
      in_.List('{', '}', [&] { factors.push_back(Factor()); });
    }
    return builder_.AddIntList(factors);
  }

  // `<([i, j], [j])->([i]) {i=8, j=4} reduction={j}, custom>`
  AttributeId ShardingRule() {
    in_.Expect('<');
    const AttributeId operands = Mappings();
    in_.Expect("->");
    const AttributeId results = Mappings();
    const AttributeId rule = maker_.Record(
        Subkind::kShardingRule,
        {FactorSizes(), operands, results, FactorSet("reduction"), FactorSet("need_replication"),
         FactorSet("permutation"), FactorSet("blocked_propagation"),
         builder_.AddBool(in_.Eat(',') && (in_.Expect("custom"), true))});
    in_.Expect('>');
    return rule;
  }

  // `operand-0`
  AttributeId EdgeEnd() {
    if (!in_.AtWord("operand") && !in_.AtWord("result")) in_.Unexpected("`operand` or `result`");
    const AttributeId kind = builder_.AddString(in_.EatWord());
    in_.Expect('-');
    return maker_.Record(Subkind::kEdgeEnd, {kind, Int()});
  }

  // `{"x" = operand-0 -> [result-0]}`
  AttributeId Edge() {
    in_.Expect('{');
    const AttributeId axis = Read(Subkind::kAxis);
    in_.Expect('=');
    const AttributeId source = EdgeEnd();
    in_.Expect("->");
    const AttributeId targets = ListOf('[', ']', Subkind::kEdgeEnd);
    in_.Expect('}');
    return maker_.Record(Subkind::kEdge, {axis, source, targets});
  }

  // `{step-1 = [...]}`
  AttributeId PropagationStep() {
    in_.Expect('{');
    in_.Expect("step");
    in_.Expect('-');
    const AttributeId step = Int();
    in_.Expect('=');
    const AttributeId edges = ListOf('[', ']', Subkind::kEdge);
    in_.Expect('}');
    return maker_.Record(Subkind::kPropagationStep, {step, edges});
  }

  TermReader& terms_;
  Parser& in_;
  AttributeMaker& maker_;
  Builder& builder_;
};

}  // namespace

AttributeId ReadSdyBody(TermReader& terms, Subkind subkind) {
  return SdyReader(terms).Read(subkind);
}

AttributeId ReadShardings(TermReader& terms) {
  return SdyReader(terms).ListOf('[', ']', Subkind::kSharding, Subkind::kShardingPerValue);
}

}  // namespace hlocheck::stablehlo

#include "core/formats/mlir/edits/op_text.h"

#include <algorithm>

#include "core/rewrite/literal_text.h"
#include "core/rewrite/speller.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

// In braces, or empty if there is none.
std::string MlirDictionary(std::span<const MlirAttribute> attributes, auto is_wanted) {
  std::vector<std::string> items;
  for (const MlirAttribute& attribute : attributes) {
    if (attribute.item && is_wanted(attribute)) items.push_back(*attribute.item);
  }
  return items.empty() ? "" : Format("{{{}}}", CommaList(items));
}

void AppendMlirWord(std::string& text, std::string_view word) {
  if (word.empty()) return;
  if (!text.ends_with('(') && !text.ends_with('[') && word != "," && word != "(" && word != ")" &&
      word != "[" && word != "]") {
    text += ' ';
  }
  text += word;
}

// The op's form without regions and optional parts, whose attributes then go in the dictionary.
std::vector<std::string_view> RequiredFormWords(const stablehlo::OpInfo& info) {
  std::vector<std::string_view> words;
  bool is_optional = false;
  for (std::string_view form = info.form == "<constant>" ? "{} $value" : info.form;
       !form.empty();) {
    const std::string_view word = stablehlo::TakeWord(form);
    is_optional |= word == "[?";
    if (!is_optional && word != "<regions>") words.push_back(word);
    is_optional &= word != "?]";
  }
  return words;
}

ItemText CustomMlirOp(const NewMlirOp& op) {
  const std::vector<std::string_view> words = RequiredFormWords(op.info);
  if (words.empty()) return {};
  std::string text(op.info.name);
  // Each of such an op's own attributes has the text of them all.
  const auto is_joint = [](std::string_view word) {
    return word == "<slice>" || word == "<float-format>";
  };
  const bool has_joint = std::ranges::any_of(words, is_joint);
  for (const std::string_view word : words) {
    if (word.front() == '%') {
      AppendMlirWord(text, CommaList(op.operands) + (word == "%," ? "," : ""));
    } else if (word.front() == '$' || is_joint(word)) {
      const auto found = std::ranges::find_if(op.attributes, [&](const MlirAttribute& each) {
        return has_joint ? each.is_inherent : each.name == word.substr(1);
      });
      const ItemText custom = found != op.attributes.end() ? found->custom : ItemText();
      if (!custom) return {};
      AppendMlirWord(text, *custom);
    } else if (word == "{}") {
      AppendMlirWord(text, MlirDictionary(op.attributes, [&](const MlirAttribute& each) {
                       return has_joint ? !each.is_inherent
                                        : std::ranges::count(words, "$" + each.name) == 0;
                     }));
    } else {
      if (word.front() == '<') return {};
      AppendMlirWord(text, word.front() == ':' ? op.signature.Text(word.substr(1)) : word);
    }
  }
  return text;
}

}  // namespace

std::string MlirSignature::Text(std::string_view layout) const {
  const std::string outputs = CommaList(results);
  const std::string grouped = results.size() == 1 ? outputs : Format("({})", outputs);
  const bool is_uniform =
      results.size() == 1 && !operands.empty() &&
      std::ranges::all_of(operands, [&](const std::string& type) { return type == outputs; });
  if (layout == "operands" || layout == "pairwise") {
    return operands.empty() ? "" : ": " + CommaList(operands);
  }
  if (layout == "results" || layout == "one" || layout == "tuple" ||
      (layout == "same" && is_uniform)) {
    return ": " + outputs;
  }
  if (layout == "arrow") return Format(": {} -> {}", CommaList(operands), grouped);
  // Each of the others is short for this.
  if (layout != "function" && layout != "same" && layout != "select" && layout != "complex") {
    throw Unspellable{"new types in an op's custom form"};
  }
  return Format(": ({}) -> {}", CommaList(operands), grouped);
}

std::string NewMlirOp::Text(bool wants_generic) const {
  const ItemText custom = wants_generic ? ItemText() : CustomMlirOp(*this);
  return custom ? *custom : GenericHead() + GenericTail();
}

std::string NewMlirOp::GenericHead() const {
  const std::string properties =
      MlirDictionary(attributes, [](const MlirAttribute& each) { return each.is_inherent; });
  return Format("\"{}\"({}){}", info.name, CommaList(operands),
                properties.empty() ? "" : Format(" <{}>", properties));
}

std::string NewMlirOp::GenericTail() const {
  std::string text;
  AppendMlirWord(text, MlirDictionary(attributes,
                                      [](const MlirAttribute& each) { return !each.is_inherent; }));
  AppendMlirWord(text, signature.Text("function"));
  return text;
}

void NewMlirOp::Inherit(const Module& module, OpId op, std::span<const std::string_view> keys) {
  for (const Entry& entry : module.Entries(module.ops[op].attributes)) {
    const std::string_view key = module.KeyName(entry.key);
    if (std::ranges::count(keys, key) != 0 &&
        std::ranges::count(attributes, key, &MlirAttribute::name) == 0) {
      attributes.push_back({std::string(key), false, std::string(module.Text(entry.span))});
    }
  }
}

const stablehlo::OpInfo& MlirOpFor(Id opcode) {
  for (const stablehlo::OpInfo& info : stablehlo::OpInfos()) {
    // `dot_general` can say all that `dot` can.
    if (info.opcode != opcode || opcode == opcode::kOpaque || info.name == "stablehlo.dot")
      continue;
    // What reads StableHLO need not know MHLO.
    if (info.regions == 0 && !info.name.starts_with("mhlo.")) return info;
  }
  throw Unspellable{Format("a new `{}` in StableHLO", Opcodes()[opcode].name)};
}

}  // namespace hlocheck

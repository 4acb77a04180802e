#include "core/formats/mlir/edits/outlined.h"

#include <algorithm>
#include <array>

#include "core/formats/mlir/edits/op_parts.h"
#include "core/formats/mlir/edits/op_text.h"
#include "core/rewrite/literal_text.h"
#include "core/support/format.h"

namespace hlocheck {
namespace {

constexpr std::array<std::string_view, 2> kMlirShardings = {"mhlo.sharding", "sdy.sharding"};

class MlirOutlineSpeller {
 public:
  MlirOutlineSpeller(const Module& module, const OutlineParts& parts)
      : module_(module), parts_(parts), is_generic_(IsInGenericText(module, parts.last)) {
    for (const BorderValue& input : parts.inputs) {
      signature_.operands.push_back(TypeOf(input));
      arguments_.push_back(Format("%{}: {}", input.inner, signature_.operands.back()));
    }
    for (const BorderValue& output : parts.outputs) signature_.results.push_back(TypeOf(output));
  }

  OutlineText Text() const {
    if (module_.OpSpelling(parts_.last).starts_with("vhlo.")) throw Unspellable{"ops of VHLO"};
    const Id code = parts_.caller.parts->opcode;
    if (code == opcode::kFusion) return {Fusion(), {}};
    const bool is_call = code == opcode::kCall;
    NewMlirOp op = Caller(is_call ? "func.call" : "stablehlo.composite");
    const std::string key = is_call ? "callee" : "decomposition";
    op.attributes.push_back(
        {key, true, Format("{} = @{}", key, parts_.callee), "@" + parts_.callee});
    std::ranges::sort(op.attributes, {}, &MlirAttribute::name);
    return {{ResultNames() + op.Text(is_generic_) + Location()}, Function()};
  }

 private:
  std::string TypeOf(const BorderValue& value) const {
    return NewTypeText(module_, {module_.values[value.id].type});
  }

  NewMlirOp Caller(std::string_view name) const {
    NewMlirOp op{*stablehlo::FindOp(name)};
    for (const BorderValue& input : parts_.inputs) op.operands.push_back("%" + input.outer);
    op.attributes = MlirAttributeTexts(module_, &op.info, parts_.caller.attributes(), {}, {});
    op.signature = signature_;
    // Such an attribute is about all of an op's results at once.
    const Range results = module_.ops[parts_.last].results;
    if (parts_.outputs.size() == 1 && results.count == 1 && parts_.outputs[0].id == results.first) {
      op.Inherit(module_, parts_.last, kMlirShardings);
    }
    return op;
  }

  std::string ResultNames() const {
    std::vector<std::string> names;
    names.reserve(parts_.outputs.size());
    for (const BorderValue& output : parts_.outputs) names.push_back("%" + output.outer);
    return names.empty() ? "" : CommaList(names) + " = ";
  }

  std::string Location() const {
    const Span origin = module_.op_sources[parts_.last].origin;
    return origin.empty() ? "" : Format(" {}", module_.Text(origin));
  }

  void AppendBody(TextLines& lines, std::string_view terminator) const {
    stablehlo::OpInfo info = *stablehlo::FindOp("func.return");
    info.name = terminator;
    NewMlirOp last{info};
    for (const BorderValue& output : parts_.outputs) last.operands.push_back("%" + output.inner);
    last.signature.operands = signature_.results;
    AppendIndented(lines, parts_.body);
    AppendIndented(lines, {last.Text(is_generic_)});
  }

  std::string Label() const {
    return arguments_.empty() ? "^bb0:" : Format("^bb0({}):", CommaList(arguments_));
  }

  TextLines Function() const {
    const std::string type = signature_.Text("function").substr(2);
    TextLines lines;
    if (is_generic_) {
      lines = {Format("\"func.func\"() <{{function_type = {}, sym_name = \"{}\", sym_visibility = "
                      "\"private\"}}> ({{",
                      type, parts_.callee),
               Label()};
    } else {
      const std::string results = MlirSignature{{}, signature_.results}.Text("function");
      lines = {Format("func.func private @{}({}){} {{", parts_.callee, CommaList(arguments_),
                      results.substr(results.find(" ->")))};
    }
    AppendBody(lines, "func.return");
    lines.emplace_back(is_generic_ ? "}) : () -> ()" : "}");
    return lines;
  }

  // StableHLO has no fusion of its own.
  TextLines Fusion() const {
    const NewMlirOp op = Caller("mhlo.fusion");
    TextLines lines{ResultNames() + op.GenericHead() + " ({", Label()};
    AppendBody(lines, "mhlo.return");
    lines.push_back("})" + op.GenericTail() + Location());
    return lines;
  }

  const Module& module_;
  const OutlineParts& parts_;
  bool is_generic_;
  MlirSignature signature_;
  std::vector<std::string> arguments_;
};

}  // namespace

OutlineText MlirOutlineText(const Module& module, const OutlineParts& parts) {
  return MlirOutlineSpeller(module, parts).Text();
}

}  // namespace hlocheck

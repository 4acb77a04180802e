#include "core/formats/mlir/text/reader.h"

#include <algorithm>

#include "core/formats/mlir/text/code_reader.h"
#include "core/formats/scanning/reserve.h"
#include "core/formats/split.h"
#include "core/ir/locate.h"

namespace hlocheck::stablehlo {
namespace {

void ReadTopLevel(Parser& in, CodeReader& code) {
  size_t modules = 0;
  while (!in.AtEnd()) {
    const uint32_t begin = in.offset();
    modules += AtModule(in) ? 1 : 0;
    in.module().may_be_several |=
        modules > 1 || in.Text({in.last_end(), begin}).find(kSplitMarker) != std::string_view::npos;
    try {
      if (in.Peek() == '#' || in.Peek() == '!') {
        code.terms().ReadAliasDefinition();
      } else if (in.At("{-#")) {
        code.terms().ReadResources();
      } else {
        code.ReadOp();
      }
    } catch (const Abandoned&) {
      code.Recover(begin, nullptr);
    }
  }
}

}  // namespace

bool LooksLikeMlir(const Input& input) {
  const std::string_view text = input.bytes();
  Scanner in(text, ByteOrderMarkSize(text));
  const auto at_known_op = [](const Scanner& in) {
    const std::string_view word = in.Text(in.After(in.Peek() == '"' ? 1 : 0).PeekWord());
    return word.find('.') != std::string_view::npos &&
           (in.Peek() == '"' ? AtOp(in) : IsOfKnownDialect(word));
  };
  // A report on a file called stablehlo.mlir starts with that name and a colon.
  const bool at_path = text.substr(in.PeekWord().end).starts_with(':');
  if ((at_known_op(in) && !at_path) || in.At("{-#")) return true;
  if (in.EatWord("module")) {
    // HLO can have a computation of that name, whose ops start with `name = type`.
    if (in.Peek() == '@' || in.AtWord("attributes")) return true;
    if (!in.Eat('{')) return false;
    if (in.Peek() == '}' || in.Peek() == '"' || (in.Peek() != '%' && AtOp(in))) return true;
  }
  if (!in.EatName('#').empty() || !in.EatName('!').empty()) return in.Peek() == '=';
  if (in.Peek() == '%' && AtOp(in)) {
    while (!in.Eat('=')) in.SkipToken();
    return in.Peek() == '"' || in.Text(in.PeekWord()).find('.') != std::string_view::npos;
  }
  // The first line may be the mistake.
  constexpr size_t kBytesSearched = 8192;
  const std::string_view start = text.substr(0, kBytesSearched);
  return !in.AtWord("HloModule") && start.find('\0') == std::string_view::npos &&
         (start.find("\nfunc.func ") != std::string_view::npos ||
          start.find("\n  func.func ") != std::string_view::npos ||
          start.find("\nmodule @") != std::string_view::npos);
}

bool IsCompilerText(std::string_view text) {
  constexpr std::string_view kSigns[] = {
      " loc(",         "mhlo.num_partitions", "jax.result_info",   "module @jit_",
      "module @pmap_", "mhlo.cross_program",  "tf.entry_function", "// -----// IR Dump"};
  return std::ranges::any_of(
      kSigns, [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

void ReadMlir(Builder& builder) {
  builder.module().dialect = Dialect::kStablehlo;
  ReserveForText(builder.module());
  Assembler assembler(builder);
  Parser in(builder, assembler);
  CodeReader code(in);
  ReadTopLevel(in, code);
  code.Finish();
}

}  // namespace hlocheck::stablehlo

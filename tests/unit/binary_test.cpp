#include <doctest/doctest.h>

#include <string>

#include "core/formats/read.h"
#include "tests/unit/module_facts.h"

namespace hlocheck::testing {
namespace {

std::string BinaryFixture(const std::string& name) {
  return std::string(Input::FromPath(HLOCHECK_SOURCE_DIR "/tests/binary/" + name).bytes());
}

std::unique_ptr<Module> ReadBytes(std::string_view bytes) {
  return ReadModule(Input::FromBytes(bytes));
}

void CheckTwins(const std::string& text_name, const std::string& binary_name) {
  CAPTURE(binary_name);
  const std::unique_ptr<Module> text = ReadBytes(BinaryFixture(text_name));
  const std::unique_ptr<Module> binary = ReadBytes(BinaryFixture(binary_name));
  CHECK(text->findings.empty());
  CHECK(binary->findings.empty());
  const std::vector<std::string> expected = ModuleFacts(*text).lines;
  const std::vector<std::string> found = ModuleFacts(*binary).lines;
  const auto [missed, surplus] = std::ranges::mismatch(expected, found);
  const std::string first_expected = missed == expected.end() ? "" : *missed;
  const std::string first_found = surplus == found.end() ? "" : *surplus;
  CHECK_MESSAGE(first_found == first_expected, first_found, " should be ", first_expected);
}

TEST_CASE("a binary file is read into the same module as its text") {
  CheckTwins("attributes.hlo", "attributes.pb");
  CheckTwins("repeats.hlo", "repeats.pb");
  CheckTwins("repeats.mlir", "repeats.plain.mlirbc");
  CheckTwins("repeats.mlir", "repeats.1.17.0.mlirbc");
  CheckTwins("model.mlir", "model.plain.mlirbc");
  CheckTwins("model.mlir", "model.1.0.0.mlirbc");
  CheckTwins("model.mlir", "model.1.17.0.mlirbc");
  CheckTwins("sharded.mlir", "sharded.plain.mlirbc");
  CheckTwins("sharded.mlir", "sharded.1.17.0.mlirbc");
  CheckTwins("dynamic_conv.mlir", "dynamic_conv.plain.mlirbc");
  CheckTwins("dynamic_conv.mlir", "dynamic_conv.0.19.0.mlirbc");
}

TEST_CASE("a binary file keeps what the framework called its values") {
  const std::unique_ptr<Module> proto = ReadBytes(BinaryFixture("attributes.pb"));
  const ValueId x = proto->Ids(proto->computations[proto->entry].parameters)[0];
  CHECK(proto->details->Label(*proto, x) == "x");

  const std::unique_ptr<Module> artifact = ReadBytes(BinaryFixture("model.1.0.0.mlirbc"));
  const Computation& main = artifact->computations[artifact->entry];
  CHECK(artifact->details->Label(*artifact, artifact->Ids(main.parameters)[0]) == "params['x']");
  CHECK(artifact->details->Label(*artifact, artifact->Ids(main.results)[0]) == "y");
}

TEST_CASE("values in bytecode have the names that MLIR would print") {
  const std::unique_ptr<Module> module = ReadBytes(BinaryFixture("model.1.17.0.mlirbc"));
  std::string names;
  for (const Span name : module->value_names) names.append(module->Text(name)).append(" ");
  CHECK(names == "arg0 0 arg0 arg1 arg2 arg3 cst c c_0 0 1 2 3 4 5 arg4 arg5 11 6 7 11 8 9 10 ");
}

TEST_CASE("every truncation of a binary file is one error about the file") {
  for (const std::string name : {"attributes.pb", "model.1.0.0.mlirbc", "sharded.plain.mlirbc"}) {
    CAPTURE(name);
    const std::string bytes = BinaryFixture(name);
    const size_t op_count = ReadBytes(bytes)->ops.size();
    size_t unclear = 0;
    for (size_t size = 0; size < bytes.size(); ++size) {
      const std::unique_ptr<Module> module = ReadBytes(bytes.substr(0, size));
      const std::string_view rule =
          module->findings.size() == 1 ? module->findings[0].rule->id : "";
      // A proto that is cut between two of its last fields is still a whole module.
      const bool is_whole =
          name.ends_with(".pb") && module->findings.empty() && module->ops.size() == op_count;
      if (!is_whole && rule != "syntax.damaged" && rule != "syntax.not-a-module") ++unclear;
    }
    CHECK(unclear == 0);
  }
}

}  // namespace
}  // namespace hlocheck::testing

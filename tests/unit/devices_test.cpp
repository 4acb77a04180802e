// What flow says of devices, in modules that the verifier's plugins would hide from other plugins.
#include <doctest/doctest.h>

#include <functional>

#include "core/analysis/flow/flow.h"
#include "core/formats/read.h"

namespace hlocheck::flow {
namespace {

// Asks about the first op of that opcode, in an entry that four replicas run.
template <class Ask>
Labels AskAboutDevices(const std::string& ops, uint16_t code, Ask ask) {
  const auto module = ReadModule(Input::FromBytes(
      "HloModule m, replica_count=4\nENTRY e {\n  x = f32[1] parameter(0)\n" + ops + "\n}\n"));
  REQUIRE(module->findings.empty());
  Flow flow(*module);
  const auto labels = ask(flow.variation(), flow.graph.NodesOfOpcode(code).front());
  return {labels.begin(), labels.end()};
}

}  // namespace

TEST_CASE("groups whose transposition repeats a dimension are not known") {
  const auto groups = [](const std::string& order) {
    return AskAboutDevices(
        "y = f32[2] all-gather(x), dimensions={0}, replica_groups=[2,2]<=[2,2]T(" + order + ")",
        opcode::kAllGather, std::mem_fn(&Variation::Groups));
  };
  CHECK(groups("1,0") == Labels{0, 1, 0, 1});
  CHECK(groups("0,0").empty());
}

TEST_CASE("an empty first result says nothing of an op's others") {
  CHECK(AskAboutDevices("both = (f32[0], f32[1]) custom-call(x), custom_call_target=\"lapack_f\"\n"
                        "second = f32[1] get-tuple-element(both), index=1\n"
                        "y = f32[1] negate(second)",
                        opcode::kNegate, std::mem_fn(&Variation::Same)) == Labels{0, 1, 2, 3});
}

TEST_CASE("an unsigned index past the end of a table picks its last element") {
  CHECK(AskAboutDevices("id = u32[] replica-id()\nwide = u64[] convert(id)\n"
                        "one = u64[] constant(1)\nindex = u64[] subtract(wide, one)\n"
                        "table = s32[3] constant({5, 6, 7})\n"
                        "y = s32[1] dynamic-slice(table, index), dynamic_slice_sizes={1}",
                        opcode::kDynamicSlice,
                        std::mem_fn(&Variation::Values)) == Labels{7, 5, 6, 7});
}

}  // namespace hlocheck::flow

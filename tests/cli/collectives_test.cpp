#include "tests/cli/harness.h"

namespace hlocheck::testing {
namespace {

constexpr std::string_view kSumComputation =
    "add {\n  a = f32[] parameter(0)\n  b = f32[] parameter(1)\n  ROOT s = f32[] add(a, b)\n}\n";

}  // namespace

TEST_CASE("a ring that hangs is found among hundreds of collectives") {
  const Workspace here;
  const auto sums = [](const std::string& name) {
    std::string ops;
    for (int i = 0; i < 300; ++i)
      ops += "  " + name + std::to_string(i) + " = f32[] all-reduce(x), to_apply=add\n";
    return ops;
  };
  const std::string ring =
      ", channel_id=1, frontend_attributes={_xla_send_recv_source_target_pairs={{0,1},{1,0}}}\n";
  here.Write("ring.hlo", "HloModule m, is_scheduled=true, replica_count=2\n" +
                             std::string(kSumComputation) +
                             "ENTRY e {\n  x = f32[] parameter(0)\n  t = token[] after-all()\n" +
                             sums("before") + "  s = (f32[], u32[], token[]) send(x, t)" + ring +
                             "  sent = token[] send-done(s), channel_id=1\n"
                             "  r = (f32[], u32[], token[]) recv(t)" +
                             ring + "  got = (f32[], token[]) recv-done(r), channel_id=1\n" +
                             sums("after") + "}\n");
  CHECK(here.Run("hlocheck ring.hlo").out.Has("devices {0,1} wait for each other forever"));
}

}  // namespace hlocheck::testing

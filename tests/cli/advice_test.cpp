// The help that the checks give, which the expectations in tests/cases do not cover.
#include "harness.h"

namespace hlocheck::testing {

TEST_CASE("a wrong size comes with how the right one follows, and a wrong element type does not") {
  const Workspace here;
  here.Write("sizes.hlo", R"(HloModule sizes
ENTRY main {
  x = f32[4,8] parameter(0)
  w = f32[8,2] parameter(1)
  product = f32[4,2] dot(x, w)
  turned = f32[4,8] transpose(x), dimensions={1,0}
  ROOT part = s32[2,8] slice(x), slice={[0:2], [0:8]}
}
)");
  const Output report = here.Run("hlocheck sizes.hlo").out;
  CHECK(report.Has("names them in `lhs_contracting_dims` and `rhs_contracting_dims`"));
  CHECK(report.Has("in the order of `dimensions={1,0}`"));
  CHECK(report.Has("slice declares `s32[2,8]`"));
  CHECK(report.Count("help:") == 2);
}

TEST_CASE("a body that reads its fusion's operand is sent to the parameter") {
  const Workspace here;
  here.Write("capture.hlo", R"(HloModule capture
body {
  p = f32[4] parameter(0)
  ROOT sum = f32[4] add(p, x)
}
ENTRY main {
  x = f32[4] parameter(0)
  ROOT fused = f32[4] fusion(x), kind=kLoop, calls=body
}
)");
  CHECK(here.Run("hlocheck capture.hlo").out.Has("read parameter 0, which receives it"));
}

}  // namespace hlocheck::testing

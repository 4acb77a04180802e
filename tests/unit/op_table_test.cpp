#include <doctest/doctest.h>

#include <set>

#include "core/ir/vocabulary.h"
#include "tests/unit/bundled_engine.h"

namespace hlocheck {

TEST_CASE("each op of the table has a check that asks for it by name") {
  Engine engine(BundledOptions());
  std::string unchecked;
  for (uint16_t code = 0; code < opcode::kCount; ++code) {
    const auto checks_it = [&](std::string_view plugin) {
      return std::ranges::any_of(
          engine.loader().Load(plugin).OpChecks(code),
          [](const Subscription& wanted) { return wanted.check->opcodes.count != 0; });
    };
    if (std::ranges::none_of(std::array{"structure", "shape", "fusion", "composite", "sharding"},
                             checks_it)) {
      unchecked.append(Opcodes()[code].name).push_back(' ');
    }
  }
  CHECK(unchecked == "opaque ");
}

}  // namespace hlocheck

// Checks: functions that the host calls. Defining one as a global constant subscribes it.
#pragma once

#include <exception>
#include <type_traits>

#include "context.h"
#include "declaration.h"
#include "graph.h"

namespace hlocheck::sdk {
namespace detail {

// Runs plugin code where no exception may leave.
template <class Work>
[[gnu::always_inline]] inline void Guarded(const hlocheck_module* module, Work work) noexcept {
  try {
    work();
  } catch (const std::exception& error) {
    host->fail(module, ToAbi(error.what()));
  } catch (...) {
    host->fail(module, ToAbi("it threw something that is no std::exception"));
  }
}

template <class Checked, uint32_t kScope>
class Check {
 public:
  using Function = void (*)(Checked, Context&);

  // `rule` is named if the check crashes, and is defined before the check. It may report any rule.
  Check(const Rule& rule, Function function) : Check(rule, {}, function) {}
  [[gnu::cold]] Check(const Rule& rule, Names opcodes, Function function) : function_(function) {
    Registry& registry = TheRegistry();
    registry.checks.push_back({kScope, rule.index(), registry.Keep(opcodes), &Run, this});
  }
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

 private:
  static void Run(const hlocheck_module* module, Id id, const void* data, void* state) {
    Guarded(module, [&] {
      const Function function = static_cast<const Check*>(data)->function_;
      Context& context = *static_cast<Context*>(state);
      if constexpr (std::is_same_v<Checked, Module>) {
        function(Module(module), context);
      } else {
        function(Checked(module, id), context);
      }
    });
  }

  Function function_;
};

}  // namespace detail

// Sees each op of the given opcodes, or of any, that passed the plugins this one builds on.
using OpCheck = detail::Check<Op, HLOCHECK_SCOPE_OP>;
// Sees each computation and region, after all op checks.
using ComputationCheck = detail::Check<Computation, HLOCHECK_SCOPE_COMPUTATION>;
// Runs once, last.
using ModuleCheck = detail::Check<Module, HLOCHECK_SCOPE_MODULE>;

}  // namespace hlocheck::sdk

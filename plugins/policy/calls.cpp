// What a program may call outside itself: custom calls, and the host.
#include "name_filter.h"
#include "tally.h"

namespace hlocheck::policy {
namespace {

const Rule kCustomCall({
    .name = "custom-call",
    .summary = "Every custom call has a target that the profile allows.",
    .explanation = "A custom call runs only where its target is registered, so one that a "
                   "framework emits for a CPU or a GPU ties the module to that platform.",
    .example = "[plugins.policy]\nallowed-custom-calls = [\"Sharding\", \"acme_*\"]",
});

const Rule kHostCallback({
    .name = "host-callback",
    .summary = "The program does not call back to the host, if the profile forbids that.",
    .explanation = "A callback, such as a forgotten `jax.debug.print`, stalls the device on every "
                   "step, and cannot run where there is no Python. Transfers to and from the host "
                   "count too, since callbacks take that form on a TPU.",
    .example = "[plugins.policy]\nallow-host-callbacks = false",
});

const Option kAllowedCalls({
    .name = "allowed-custom-calls",
    .type = OptionType::kStrings,
    .summary = "If set, the only targets that a custom call may have. `*` stands for any text.",
});

const Option kForbiddenCalls({
    .name = "forbidden-custom-calls",
    .type = OptionType::kStrings,
    .summary = "Targets that a custom call may not have.",
});

const Option kAllowHostCallbacks({
    .name = "allow-host-callbacks",
    .type = OptionType::kBool,
    .summary = "Whether Python callbacks, host transfers, infeed and outfeed may occur.",
    .default_integer = 1,
});

std::string_view TargetOf(Op op) { return op.string("custom_call_target"_key); }

bool ReachesHost(Op op) {
  if (op.is("custom-call"_op)) return FitsPattern(TargetOf(op), "xla_*python_*callback");
  if (op.is("send"_op, "recv"_op)) return op.flag("is_host_transfer"_key);
  return op.is("infeed"_op, "outfeed"_op);
}

void CheckCalls(Module module, Context& context) {
  const NameFilter filter{context.option(kAllowedCalls), context.option(kForbiddenCalls)};
  const bool bans_host =
      !context.option(kAllowHostCallbacks).flag() && context.enabled(kHostCallback);
  if (!filter.is_set() && !bans_host) return;

  Tally<std::string_view> callbacks;
  Tally<std::string_view> targets;
  for (const Op op : module.ops()) {
    if (op.is_malformed()) continue;
    const bool is_custom = op.is("custom-call"_op);
    if (bans_host && ReachesHost(op)) {
      callbacks.Add(is_custom ? TargetOf(op) : op.spelling(), op.opcode_place());
    } else if (is_custom && filter.Rejects([&](std::string_view pattern) {
                 return FitsPattern(TargetOf(op), pattern);
               })) {
      targets.Add(TargetOf(op), op.place("custom_call_target"_key));
    }
  }
  callbacks.Report(kHostCallback, context, [](std::string_view name) {
    return Format("host callback `{}` is not allowed", name);
  });
  targets.Report(kCustomCall, context, [](std::string_view target) {
    return Format("custom call `{}` is not allowed", target);
  });
}

const ModuleCheck kCallsCheck(kCustomCall, CheckCalls);

}  // namespace
}  // namespace hlocheck::policy

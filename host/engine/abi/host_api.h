// The host's side of the ABI. Each group of functions checks every id that a plugin hands it.
#pragma once

#include <hlocheck/plugin.h>

#include <string>

namespace hlocheck {

const hlocheck_host& HostApi();
const hlocheck_sharding_extension& ShardingExtension();
const hlocheck_flow_extension& FlowExtension();
const hlocheck_tables_extension& TablesExtension();

// The reason that a plugin has just given `fail` with no module, or nothing.
std::string TakeRefusal();

void OfferText(hlocheck_host& host);
void OfferAttributes(hlocheck_host& host);
void OfferReporting(hlocheck_host& host);

}  // namespace hlocheck

// The host's side of the ABI. Each group of functions checks every id that a plugin hands it.
#pragma once

#include <hlocheck/plugin.h>

namespace hlocheck {

const hlocheck_host& HostApi();
const hlocheck_sharding_extension& ShardingExtension();

void OfferText(hlocheck_host& host);
void OfferAttributes(hlocheck_host& host);
void OfferReporting(hlocheck_host& host);

}  // namespace hlocheck

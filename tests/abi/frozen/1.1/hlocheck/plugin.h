// The hlocheck plugin ABI, in C11. A plugin includes this header, links nothing, and exports one
// function: hlocheck_plugin_entry.
//
// These rules hold for every declaration under abi/ unless its comment says otherwise.
//
// Growth:   a struct starts with its size, or sits in an array that carries a stride. Either way
//           it grows only past its old size, and a field beyond the stated size counts as zero.
//           Strings, arrays, ranges and places never grow. A later host may have more kinds and
//           flags: take a kind that you do not know as opaque, and ignore such a flag.
// Owner:    whoever hands out memory keeps it. Nothing is freed across the boundary.
// Lifetime: a plugin's declarations last until the process ends. What the host returns about a
//           module lasts until the plugin's `end` for that module. What a plugin passes to a host
//           function is copied before that function returns.
// Threads:  one thread at a time works on a module, and only that thread may pass the module to
//           the host. Several modules are checked at once, so keep working state per module.
// Failure:  the host checks every id. A call with a bad one returns an empty answer, and the run
//           ends with exit status 2 and the plugin's name. No exception may cross the boundary.
// Since:    ABI 1.0.
#ifndef HLOCHECK_PLUGIN_H
#define HLOCHECK_PLUGIN_H

#include "abi/attribute.h"
#include "abi/base.h"
#include "abi/declaration.h"
#include "abi/edit.h"
#include "abi/finding.h"
#include "abi/flow.h"
#include "abi/host.h"
#include "abi/module.h"
#include "abi/sharding.h"
#include "abi/tables.h"

#ifdef __cplusplus
extern "C" {
#endif

// Called once, before any module is read. Keep `host`, which lasts until the process ends, and
// return the plugin's declaration. To refuse to load, call `host->fail(NULL, reason)` and return
// NULL. The host may be older than the plugin needs, so use only what ABI 1.0 has here.
__attribute__((visibility("default"))) const hlocheck_plugin* hlocheck_plugin_entry(
    const hlocheck_host* host);

#ifdef __cplusplus
}
#endif

#endif

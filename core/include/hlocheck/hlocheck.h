// The C API of libhlocheck, for programs that check modules in their own process.
//
// plugin.h's rules of growth hold here too.
//
// An engine serves any number of threads at once. A file or a report serves one at a time.
//
// What is passed in is copied. What a file or a report gives lasts until it is freed. The three
// kinds of object may be freed in any order, and freeing NULL does nothing.
//
// A function that cannot do its job returns NULL, and hlocheck_last_error says why. A fault in a
// module is a finding, not a failure. Nothing ends the process, or handles its signals.
#ifndef HLOCHECK_HLOCHECK_H
#define HLOCHECK_HLOCHECK_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct hlocheck_engine hlocheck_engine;
typedef struct hlocheck_file hlocheck_file;
typedef struct hlocheck_report hlocheck_report;

// Of this thread's last failure. It lasts until the thread's next.
const char* hlocheck_last_error(void);
// Such as "1.1.0".
const char* hlocheck_version(void);

// A plugin that is part of the program. Like any other, it runs once a profile or a setting turns
// it on.
typedef struct hlocheck_embedded_plugin {
  hlocheck_string name;
  // As hlocheck_plugin_entry, but called once for each engine that needs it. The declaration must
  // last until that engine and its reports are freed.
  const hlocheck_plugin* (*entry)(const hlocheck_host* host, void* user_data);
  void* user_data;
} hlocheck_embedded_plugin;

// Each field after `size` may be zero.
typedef struct hlocheck_engine_options {
  uint32_t size;
  // Whether the nearest hlocheck.toml above a file's path applies, if there is no `config`.
  uint32_t finds_profiles;
  // hlocheck_string: where plugins are, in order. Name hlocheck's own folder too; pkg-config has it
  // as `plugindir`.
  hlocheck_array plugin_folders;
  hlocheck_array plugins;   // hlocheck_embedded_plugin: these come before the folders'.
  hlocheck_string config;   // The path of a profile.
  hlocheck_array profiles;  // hlocheck_string: bundled profiles to apply on top.
  hlocheck_array settings;  // hlocheck_string: each is `KEY=VALUE`, and applies on top of those.
  // Is told which profiles and plugins are being loaded, on the thread that needs them.
  void (*log)(hlocheck_string message, void* log_data);
  void* log_data;
} hlocheck_engine_options;

// Profiles and plugins are loaded when a file first needs them.
hlocheck_engine* hlocheck_engine_new(const hlocheck_engine_options* options);
void hlocheck_engine_free(hlocheck_engine* engine);

// Reads the modules in a file's bytes, whatever their format. `path` is never opened: it names the
// file in reports, and chooses its profile.
hlocheck_file* hlocheck_file_new(hlocheck_string bytes, hlocheck_string path);
void hlocheck_file_free(hlocheck_file* file);
// Module number `index` as a plugin sees it, or NULL past the last. Walk it with the host's table,
// whose functions about the run do nothing here.
const hlocheck_module* hlocheck_file_module(hlocheck_file* file, uint32_t index);
const hlocheck_host* hlocheck_host_table(void);

hlocheck_report* hlocheck_engine_check(hlocheck_engine* engine, const hlocheck_file* file);
// Applies plugins' edits to a file of text. The report has the findings that are left.
hlocheck_report* hlocheck_engine_fix(hlocheck_engine* engine, const hlocheck_file* file);
// Compares two programs. The report has no findings, passes if they are the same, and is rendered
// as "text", "json" or "markdown". It has the change in cost if the engine has that plugin on.
hlocheck_report* hlocheck_engine_diff(hlocheck_engine* engine, const hlocheck_file* before,
                                      const hlocheck_file* after);
void hlocheck_report_free(hlocheck_report* report);

// The caller sets `size`, and as much of the rest is filled as fits.
typedef struct hlocheck_report_finding {
  uint32_t size;
  uint32_t severity;
  hlocheck_string rule;
  hlocheck_string message;
  hlocheck_string help;
  hlocheck_string op;
  hlocheck_string computation;
  uint32_t line;  // From 1, as is the column; 0 in a binary file.
  uint32_t column;
} hlocheck_report_finding;

// Returns 0 past the last. The report as JSON has the notes and origins too.
uint32_t hlocheck_report_get(const hlocheck_report* report, uint32_t index,
                             hlocheck_report_finding* out);
// Whether no finding is at or above the profile's `fail-on`.
uint32_t hlocheck_report_passed(const hlocheck_report* report);
// The text that hlocheck_engine_fix made. `data` is NULL if the module has errors, and so was left.
hlocheck_string hlocheck_report_fixed_text(const hlocheck_report* report);

enum {
  HLOCHECK_RENDER_COLOR = 1 << 0,
  HLOCHECK_RENDER_NOTES = 1 << 1,
  // Text quotes the Python lines that a module names, but only from files under the working
  // directory. This lifts that, for a module that you trust.
  HLOCHECK_RENDER_ANY_SOURCE = 1 << 2,
};
// `format` is one of the program's, such as "text", "json" or "sarif". The text lasts until the
// report is rendered again.
const char* hlocheck_report_render(hlocheck_report* report, const char* format, uint32_t flags);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

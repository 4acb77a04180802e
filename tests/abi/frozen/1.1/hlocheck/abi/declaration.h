// What a plugin declares: its rules, its options and its checks. plugin.h has the rules common to
// the whole ABI.
#ifndef HLOCHECK_ABI_DECLARATION_H
#define HLOCHECK_ABI_DECLARATION_H

#include "base.h"
#include "module.h"

enum {
  HLOCHECK_SEVERITY_OFF = 0,      // Not reported until a profile gives it a severity.
  HLOCHECK_SEVERITY_NOTE = 1,     // Legal and harmless.
  HLOCHECK_SEVERITY_WARNING = 2,  // Legal, but almost surely a mistake.
  HLOCHECK_SEVERITY_ERROR = 3,    // The op that it is reported on has not passed this plugin.
};

typedef struct hlocheck_rule {
  hlocheck_string name;  // In lower case with dashes. The rule's id is `plugin.name`.
  uint32_t severity;
  hlocheck_string summary;      // One sentence: what holds in a right module.
  hlocheck_string explanation;  // Why it matters, and what to do.
  hlocheck_string example;      // A few lines that break the rule.
  hlocheck_array aliases;       // hlocheck_string: names that the rule had before.
  // hlocheck_string: ids of vaguer rules. Their findings are dropped from an op on which this rule
  // is reported at the same severity or a higher one, as are those whose first note points at
  // that op's result.
  hlocheck_array replaces;
} hlocheck_rule;

// The type of an option. Each names the field of hlocheck_setting that holds its value.
enum {
  HLOCHECK_OPTION_BOOL = 1,     // integer
  HLOCHECK_OPTION_INT = 2,      // integer
  HLOCHECK_OPTION_SIZE = 3,     // integer: bytes, which a profile may write as "512 MiB"
  HLOCHECK_OPTION_STRING = 4,   // string
  HLOCHECK_OPTION_INTS = 5,     // items
  HLOCHECK_OPTION_STRINGS = 6,  // items
  HLOCHECK_OPTION_TABLES = 7,   // items: one for each table, whose own items are its fields
};

// A value from a profile, already checked against its option's type. It has the fields of the
// host's `abi`.
typedef struct hlocheck_setting {
  hlocheck_string key;  // The name of the option, table or field; empty in a list.
  int64_t integer;
  hlocheck_string string;
  hlocheck_array items;  // hlocheck_setting
} hlocheck_setting;

// A key under `[plugins.NAME]` in a profile.
typedef struct hlocheck_option {
  hlocheck_string name;
  uint32_t type;
  hlocheck_string summary;
  int64_t default_integer;         // Of a BOOL, an INT or a SIZE, if `has_default`.
  hlocheck_string default_string;  // Of a STRING, if `has_default`.
  uint32_t has_default;
  hlocheck_array fields;  // hlocheck_option: the keys that each of its TABLES may have.
} hlocheck_option;

// A plugin's op checks run first, in source order, then its computation checks, then its module
// checks. Any of them may walk the whole module.
enum {
  HLOCHECK_SCOPE_OP = 1,           // Each op that passed the plugins that this one builds on.
  HLOCHECK_SCOPE_COMPUTATION = 2,  // Each computation and region.
  HLOCHECK_SCOPE_MODULE = 3,       // Once; `subject` is NONE.
};

typedef struct hlocheck_check {
  uint32_t scope;
  uint32_t rule;  // The rule to name if the check crashes. It may report others too.
  // hlocheck_string: the opcodes that an op check wants, or empty for all. Any other name, such as
  // `mhlo.erf`, matches the ops that are spelled so, also once a later host knows them.
  hlocheck_array opcodes;
  // `data` is the field below, and `state` is what the plugin's `begin` returned.
  void (*run)(const hlocheck_module* module, hlocheck_id subject, const void* data, void* state);
  const void* data;
} hlocheck_check;

// Since ABI 1.1.
enum {
  HLOCHECK_WORD_OPCODE = 1,
  HLOCHECK_WORD_KEY = 2,
  HLOCHECK_WORD_ELEMENT = 3,
};

// A name that is written in a plugin's code, and that it means to find in modules.
typedef struct hlocheck_word {
  uint32_t kind;
  hlocheck_string name;
} hlocheck_word;

typedef struct hlocheck_plugin {
  uint32_t size;
  uint32_t needs_abi;    // The oldest host that has all it uses, as HLOCHECK_ABI(1, 0).
  hlocheck_string name;  // In lower case with dashes. The file is NAME.so.
  hlocheck_string version;
  hlocheck_string summary;
  // hlocheck_string: plugins whose errors hide an op from this one's op checks. They run first,
  // even if a profile turns them off.
  hlocheck_array builds_on;
  // hlocheck_string: the same, for plugins that this one can do without when they are turned off.
  hlocheck_array runs_after;
  hlocheck_array rules;    // hlocheck_rule
  hlocheck_array options;  // hlocheck_option
  hlocheck_array checks;   // hlocheck_check
  // Both optional: they make and free the working state for one module. `end` is called after a
  // failure too.
  void* (*begin)(const hlocheck_module* module);
  void (*end)(const hlocheck_module* module, void* state);
  // Optional, since ABI 1.1. Sets `out` to hlocheck_word records, in which `hlocheck plugin test`
  // looks for slips. They last until its next call.
  void (*words)(hlocheck_array* out);
} hlocheck_plugin;

#endif

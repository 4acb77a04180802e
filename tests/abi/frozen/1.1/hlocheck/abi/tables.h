// The `tables/1` extension: figures that a plugin gives beside its findings, which reports show as
// text and as JSON. Get its table from the host's find_extension. plugin.h has the rules common to
// the whole ABI. Since ABI 1.1.
#ifndef HLOCHECK_ABI_TABLES_H
#define HLOCHECK_ABI_TABLES_H

#include "finding.h"
#include "module.h"

#define HLOCHECK_TABLES_EXTENSION "tables/1"

// Each kind names the field of hlocheck_cell that it fills.
enum {
  HLOCHECK_CELL_EMPTY = 0,
  HLOCHECK_CELL_BOOL = 1,    // integer
  HLOCHECK_CELL_INT = 2,     // integer
  HLOCHECK_CELL_BYTES = 3,   // integer, which people read as "1.5 GiB"
  HLOCHECK_CELL_AMOUNT = 4,  // real, which people read as "2.75 T"
  HLOCHECK_CELL_STRING = 5,  // string
  HLOCHECK_CELL_SIZES = 6,   // sizes, such as a shape; HLOCHECK_UNBOUNDED is `?`, or null in JSON
};

typedef struct hlocheck_cell {
  uint32_t kind;
  int64_t integer;
  double real;
  hlocheck_string string;
  hlocheck_array sizes;  // int64_t
} hlocheck_cell;

// How a table stands in JSON. No two tables of a plugin may share a key, nor two columns a name.
enum {
  HLOCHECK_TABLE_ROWS = 0,    // Under its name, a list with an object for each row.
  HLOCHECK_TABLE_MAP = 1,     // Under its name, an object from the first column to the second.
  HLOCHECK_TABLE_RECORD = 2,  // It has one row, and each column is a key beside the other tables.
};

typedef struct hlocheck_table {
  uint32_t size;
  uint32_t form;
  hlocheck_string name;
  hlocheck_string title;   // For people. With none, it is only for programs.
  hlocheck_array columns;  // hlocheck_string: JSON keys, which people read with spaces for `_`.
  hlocheck_array cells;    // hlocheck_cell: whole rows, one after another.
} hlocheck_table;

typedef struct hlocheck_tables_extension {
  uint32_t size;
  void (*add)(const hlocheck_module* module, const hlocheck_table* table);
  // The user's line that made a node or an op, as "model.py:12", or empty.
  hlocheck_string (*source_line)(const hlocheck_module* module, hlocheck_place place);
} hlocheck_tables_extension;

#endif

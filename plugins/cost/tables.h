// The tables that the plugin gives. docs/cost.md describes them.
#pragma once

#include "memory/peak.h"
#include "origins.h"
#include "work/work.h"

namespace hlocheck::cost {

struct View {
  Module module;
  Origins origins;
  size_t top;  // The most rows of a list.
};

// Says in a list's title that rows are left out.
inline std::string ListTitle(std::string_view title, size_t rows, size_t top) {
  return rows > top ? Format("{} (the largest {} of {})", title, top, rows) : std::string(title);
}

void AddWorkTables(const Work& work, View& view);
void AddMemoryTables(const Peak& peak, View& view);

// These are only for charts.
void AddScopeTable(const Work& work, View& view);
void AddTimelineTable(const Peak& peak, View& view);

}  // namespace hlocheck::cost

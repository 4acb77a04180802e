#include <array>
#include <set>

#include "tables.h"

namespace hlocheck::cost {
namespace {

// By Buffer::Role.
constexpr std::array kRoleNames{"temporary", "argument", "donated", "result", "constant"};

std::optional<std::string_view> OrNothing(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::string BufferName(const Buffer& buffer) {
  std::string_view label = buffer.value.label();
  // Older releases of JAX end an op's name with its parameters, in brackets.
  const size_t bracket = label.find('[', label.rfind('/'));
  if (label.find('=', bracket) != std::string_view::npos) label = label.substr(0, bracket);
  return label.empty() ? NameOf(buffer.value) : std::string(label);
}

void AddLiveBuffers(const Peak& peak, const View& view) {
  const std::vector<const Buffer*> live = peak.LiveBuffers();
  std::array<int64_t, kRoleNames.size()> by_role{};
  Table list("peak_buffers", ListTitle("Buffers that are live at the peak", live.size(), view.top),
             {"bytes", "role", "type", "line", "name"});
  for (size_t i = 0; i < live.size(); ++i) {
    const Buffer& buffer = *live[i];
    const auto role = static_cast<size_t>(buffer.role);
    by_role[role] = SaturatingSum(by_role[role], buffer.bytes);
    if (i >= view.top) continue;
    list.Row(Bytes{buffer.bytes}, kRoleNames[role],
             OrNothing(buffer.type ? buffer.type.text() : ""),
             OrNothing(LineOf({buffer.instance, buffer.value.op()})), BufferName(buffer));
  }

  Table roles("peak_parts", "What the peak is made of", {"role", "bytes"}, HLOCHECK_TABLE_MAP);
  for (size_t role = 0; role < by_role.size(); ++role) {
    if (by_role[role] != 0) roles.Row(kRoleNames[role], Bytes{by_role[role]});
  }
  if (const int64_t gaps = peak.bytes - peak.live[peak.step]; gaps != 0)
    roles.Row("unused", Bytes{gaps});
  roles.AddTo(view.module);
  list.AddTo(view.module);
}

void AddOtherSpaces(const Peak& peak, const View& view) {
  constexpr size_t kMostSpaces = 16;
  std::set<int64_t> spaces;
  for (const Buffer& buffer : peak.lifetimes.buffers) {
    if (buffer.space != kDeviceMemory && buffer.bytes > 0 && spaces.size() < kMostSpaces)
      spaces.insert(buffer.space);
  }
  Table table("other_spaces", "Peaks in other memory spaces", {"space", "bytes"},
              HLOCHECK_TABLE_MAP);
  for (const int64_t space : spaces) {
    table.Row(space == kHostMemory ? "host" : Format("S({})", space),
              Bytes{std::ranges::max(LiveBytes(peak.lifetimes, space))});
  }
  table.AddTo(view.module);
}

}  // namespace

void AddMemoryTables(const Peak& peak, View& view) {
  AddLiveBuffers(peak, view);
  AddOtherSpaces(peak, view);
}

// Each row is the highest step of a stretch, so that no peak is lost.
void AddTimelineTable(const Peak& peak, View& view) {
  constexpr int64_t kMostRows = 600;
  const auto steps = static_cast<int64_t>(peak.live.size());
  const int64_t stretch = DivideRoundingUp(steps, kMostRows);
  Table table("timeline", "", {"step", "bytes", "where"});
  for (int64_t first = 0; first < steps; first += stretch) {
    const auto begin = peak.live.begin();
    const auto most = std::max_element(begin + first, begin + std::min(first + stretch, steps));
    const Site site = peak.lifetimes.steps[static_cast<size_t>(most - begin)];
    table.Row(most - begin, Bytes{*most}, site.op ? view.origins.GroupOf(site) : "the start");
  }
  table.AddTo(view.module);
}

}  // namespace hlocheck::cost

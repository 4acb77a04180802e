// A Shardy mesh: named axes, over devices in some order.
#pragma once

#include <unordered_map>
#include <vector>

#include "fault.h"

namespace hlocheck::sharding {

class Mesh {
 public:
  struct NamedSize {
    bool operator==(const NamedSize&) const = default;

    std::string_view name;
    int64_t size;
  };

  // `symbol` is empty for a mesh that is written in place.
  Mesh(Attribute written, std::string_view symbol);

  const MaybeFault& fault() const { return fault_; }
  std::string_view symbol() const { return symbol_; }
  const std::vector<NamedSize>& axes() const { return axes_; }
  std::optional<size_t> PositionOf(std::string_view axis) const;
  // It stands for one named device.
  bool is_maximal() const { return axes_.empty() && !devices_.empty(); }
  // It stands for a mesh that is yet to be chosen.
  bool is_empty() const { return axes_.empty() && devices_.empty(); }
  bool HasAxesOf(const Mesh& other) const { return this == &other || axes_ == other.axes_; }
  bool HasDevicesOf(const Mesh& other) const;
  bool operator==(const Mesh& other) const { return HasAxesOf(other) && HasDevicesOf(other); }
  // For a message, in backquotes.
  std::string text() const;
  // `["x"=2, "y"=4]`
  std::string AxesText() const;

 private:
  MaybeFault JudgeDevices() const;

  std::string_view symbol_;
  std::vector<NamedSize> axes_;
  std::unordered_map<std::string_view, size_t> positions_;
  Ints devices_;
  MaybeFault fault_;
};

}  // namespace hlocheck::sharding

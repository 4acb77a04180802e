#include "axes.h"

#include <algorithm>
#include <tuple>

namespace hlocheck::sharding {

const Rule kAxes({
    .name = "axes",
    .summary = "A sharding names axes of its mesh, each once and in the shortest way.",
    .explanation =
        "A sub-axis `\"x\":(m)n` is the part of size n that comes after parts of size m, "
        "so m times n divides the axis. Neighbouring parts are written as one. "
        "Replicated, unreduced and reduction axes are listed in the mesh's order.",
    .example = "sdy.mesh @mesh = <[\"x\"=2]>\n"
               "%0 = sdy.reshard %a <@mesh, [{\"x\"}, {\"x\"}]> : tensor<8x8xf32>",
});

bool Axis::operator<(const Axis& other) const {
  return std::tuple(position, begin, !is_part, size) <
         std::tuple(other.position, other.begin, !other.is_part, other.size);
}

std::string Axis::text() const {
  return is_part ? Format("\"{}\":({}){}", name, begin, size) : Format("\"{}\"", name);
}

std::string AxesText(const Axes& axes) {
  std::string text;
  for (const Axis& axis : axes) text += (text.empty() ? "" : ", ") + axis.text();
  return "{" + text + "}";
}

int64_t DeviceCount(const Axes& axes) {
  int64_t count = 1;
  for (const Axis& axis : axes) count = SaturatingProduct(count, axis.size);
  return count;
}

void Append(Axes& axes, const Axis& axis, const Mesh& mesh) {
  if (axes.empty() || !axes.back().Adjoins(axis)) return axes.push_back(axis);
  Axis& last = axes.back();
  last.size = SaturatingProduct(last.size, axis.size);
  last.is_part = last.begin != 1 || last.size != mesh.axes()[last.position].size;
}

const Axis* FindOverlap(const Axes& axes, Axes others) {
  std::sort(others.begin(), others.end());
  for (const Axis& axis : axes) {
    auto other = std::ranges::lower_bound(others, axis.position, {}, &Axis::position);
    for (; other != others.end() && other->position == axis.position; ++other) {
      if (axis.Overlaps(*other)) return &axis;
    }
  }
  return nullptr;
}

Axes AxisReader::Read(Attribute list) {
  Axes axes;
  for (const Attribute written : list) {
    if (fault_) break;
    const std::string_view name = written["name"_key].string();
    const std::optional<size_t> position = mesh_.PositionOf(name);
    if (!position) {
      fault_ = Fault(kAxes, "mesh {} has no axis `\"{}\"`", mesh_, name)
                   .Help(Format("its axes are `{}`", mesh_.AxesText()));
      break;
    }
    const Attribute size = written["size"_key];
    const Axis axis{*position, name, written["pre_size"_key].integer(1),
                    size.integer(mesh_.axes()[*position].size), static_cast<bool>(size)};
    if (!axes.empty() && axes.back().Adjoins(axis)) {
      Axes joined{axes.back()};
      Append(joined, axis, mesh_);
      fault_ = Fault(kAxes, "`{}` and `{}` are neighbouring parts of one axis", axes.back(), axis)
                   .Help(Format("write them as `{}`", joined.front()));
    }
    axes.push_back(axis);
    all_.push_back(axis);
  }
  return axes;
}

Axes AxisReader::ReadInMeshOrder(Attribute list, std::string_view noun) {
  Axes axes = Read(list);
  if (fault_ || std::is_sorted(axes.begin(), axes.end())) return axes;
  Axes sorted = axes;
  std::sort(sorted.begin(), sorted.end());
  fault_ =
      Fault(kAxes, "the {} axes `{}` are not in the order of mesh {}", noun, AxesText(axes), mesh_)
          .Help(Format("write them as `{}`", AxesText(sorted)));
  return axes;
}

MaybeFault AxisReader::JudgeNames() {
  if (fault_) return fault_;
  std::sort(all_.begin(), all_.end());
  const auto repeated = std::ranges::adjacent_find(all_);
  if (repeated == all_.end()) return {};
  return Fault(kAxes, "axis `{}` is used twice", *repeated);
}

MaybeFault AxisReader::JudgeNamesAndParts() {
  if (MaybeFault fault = JudgeNames()) return fault;
  for (const Axis& axis : all_) {
    if (MaybeFault fault = axis.is_part ? JudgePart(axis) : MaybeFault()) return fault;
  }
  const auto first =
      std::ranges::adjacent_find(all_, [](const Axis& a, const Axis& b) { return a.Overlaps(b); });
  if (first == all_.end()) return {};
  return Fault(kAxes, "`{}` and `{}` overlap", first[0], first[1]);
}

MaybeFault AxisReader::JudgePart(const Axis& part) const {
  const int64_t whole = mesh_.axes()[part.position].size;
  if (part.begin < 1) return Fault(kAxes, "the pre-size of `{}` must be at least 1", part);
  if (part.size < 2) return Fault(kAxes, "the size of `{}` must be at least 2", part);
  if (whole % part.begin != 0 || whole / part.begin % part.size != 0) {
    return Fault(kAxes, "`{}` is no part of an axis of size {}, which {} x {} does not divide",
                 part, whole, part.begin, part.size);
  }
  if (part.size != whole) return {};
  return Fault(kAxes, "`{}` is the whole axis", part).Help(Format("write `\"{}\"`", part.name));
}

}  // namespace hlocheck::sharding

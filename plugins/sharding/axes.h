// Axes of a mesh, and the parts of them that `"x":(2)4` names.
#pragma once

#include <vector>

#include "fault.h"
#include "mesh.h"

namespace hlocheck::sharding {

// Taken as a mixed-radix number, an axis has the parts from 1 up to its size; this covers those
// from `begin` up to end(). So `"x":(2)4` goes from 2 to 8.
struct Axis {
  int64_t end() const { return SaturatingProduct(begin, size); }
  bool Overlaps(const Axis& other) const {
    return position == other.position &&
           (!is_part || !other.is_part || (begin < other.end() && other.begin < end()));
  }
  // Whether this and then `next` are two neighbouring parts of one axis.
  bool Adjoins(const Axis& next) const {
    return position == next.position && is_part && next.is_part && end() == next.begin;
  }
  // In the mesh's order.
  bool operator<(const Axis& other) const;
  bool operator==(const Axis&) const = default;
  std::string text() const;

  size_t position;  // In the mesh.
  std::string_view name;
  int64_t begin;
  int64_t size;
  bool is_part;
};

using Axes = std::vector<Axis>;

// `{"x", "y":(1)2}`
std::string AxesText(const Axes& axes);
int64_t DeviceCount(const Axes& axes);
// Adds `axis` at the end, as one with the last if they adjoin.
void Append(Axes& axes, const Axis& axis, const Mesh& mesh);
// The first of `axes` that overlaps one of `others`, or null.
const Axis* FindOverlap(const Axes& axes, Axes others);

// Reads the lists of axes of one sharding or op, and keeps the first fault in them.
class AxisReader {
 public:
  explicit AxisReader(const Mesh& mesh) : mesh_(mesh) {}

  Axes Read(Attribute list);
  // `noun` says what they are, such as "replicated".
  Axes ReadInMeshOrder(Attribute list, std::string_view noun);

  // Whether each axis exists and is named once, in the shortest way.
  MaybeFault JudgeNames();
  // The same, and whether the sub-axes are proper parts that do not overlap.
  MaybeFault JudgeNamesAndParts();

 private:
  MaybeFault JudgePart(const Axis& part) const;

  const Mesh& mesh_;
  Axes all_;
  MaybeFault fault_;
};

}  // namespace hlocheck::sharding

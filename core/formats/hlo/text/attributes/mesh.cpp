#include "core/formats/hlo/text/attributes/mesh.h"

#include <algorithm>
#include <tuple>

#include "core/ir/vocabulary.h"
#include "core/support/format.h"

namespace hlocheck::hlo {
namespace {

bool IsMoreMajor(const AxisPart& a, const AxisPart& b) {
  return std::tie(a.axis, a.before) < std::tie(b.axis, b.before);
}

// Whether one of two parts of an axis lies wholly within the parts that are before the other.
bool CanCoexist(const AxisPart& a, const AxisPart& b) {
  return a.axis != b.axis || b.before % (a.before * a.size) == 0 ||
         a.before % (b.before * b.size) == 0;
}

AttributeId ReadMeshGroups(Parser& in) {
  Mesh mesh(in);
  const uint32_t begin = in.offset();
  const std::vector<AxisPart> within = mesh.ReadAxes();
  const int64_t size = DeviceCount(within);
  if (size <= 1) {
    in.Fail(ReaderRule::kAttributeValue, in.From(begin),
            Format("the axes {} make groups of one device, but a mesh's groups need more",
                   in.Quote(in.From(begin))));
  }
  return mesh.AddGroups(in.builder(), within);
}

}  // namespace

AttributeId AddIotaGroups(Builder& builder, int64_t count, int64_t size, const DeviceIota& iota) {
  std::vector<Entry> entries{{key::kGroupCount, builder.AddInt(count)},
                             {key::kGroupSize, builder.AddInt(size)}};
  iota.AddTo(builder, entries);
  return builder.AddDictionary(entries);
}

int64_t DeviceCount(std::span<const AxisPart> parts) {
  int64_t count = 1;
  for (const AxisPart& part : parts) count *= part.size;
  return count;
}

Mesh::Mesh(Parser& in) : in_(in) {
  const Span kind = in.EatWord();
  if (in.Text(kind) == "maximal_mesh") {
    in.Expect('[');
    in.Expect("device_id=");
    only_device_ = in.ExpectInt();
    in.Expect(']');
    return;
  }
  in.List('[', ']', [&] { ReadAxisSize(); });
  std::vector<int64_t> sizes(axes().size());
  std::ranges::transform(axes(), sizes.begin(), &AxisPart::size);
  CheckDeviceLimit(in, sizes, kind.begin);
  if (in.Eat(',') && in.Eat("device_ids=")) ReadDeviceOrder();
}

void Mesh::ReadAxisSize() {
  const uint32_t begin = in_.offset();
  const Span name = in_.ExpectString().text;
  in_.Expect('=');
  const int64_t size = in_.ExpectInt();
  if (size < 1) {
    in_.Fail(ReaderRule::kAttributeValue, in_.From(begin),
             Format("axis {} must have a size of at least 1, but has {}", in_.Quote(name), size));
  }
  if (!axis_by_name_.try_emplace(in_.Text(name), axes().size()).second) {
    in_.Fail(ReaderRule::kAttributeValue, name,
             Format("the mesh has two axes named {}", in_.Quote(name)));
  }
  AddAxis(size);
}

void Mesh::ReadDeviceOrder() {
  const uint32_t begin = in_.offset();
  bool is_permutation = true;
  if (in_.Peek() == '(' && in_.After(1).Peek() == '[') {
    in_.Expect('(');
    int64_t count = 1;
    for (const int64_t size : ReadDeviceIota(in_).dims) count *= std::max<int64_t>(size, 0);
    in_.Expect(')');
    is_permutation = count == device_count();
  } else {
    const std::span<const int64_t> written = in_.IntList('(', ')');
    std::vector<int64_t> ids(written.begin(), written.end());
    std::ranges::sort(ids);
    is_permutation = std::ssize(ids) == device_count();
    for (int64_t i = 0; i < std::ssize(ids); ++i) is_permutation &= ids[i] == i;
  }
  if (is_permutation) return;
  in_.Fail(ReaderRule::kAttributeValue, in_.From(begin),
           Format("`device_ids` must have each of the mesh's devices, 0 to {}, once",
                  device_count() - 1));
}

size_t Mesh::FindAxis(Span name) {
  if (const auto found = axis_by_name_.find(in_.Text(name)); found != axis_by_name_.end()) {
    return found->second;
  }
  const char* digits = in_.Text(name).data();
  const std::optional<int64_t> number = ScanInt(digits);
  if (number && *number >= 0 && *number < std::ssize(axes())) return *number;
  in_.Fail(ReaderRule::kAttributeValue, name, Format("the mesh has no axis {}", in_.Quote(name)));
}

AxisPart Mesh::ReadAxisPart() {
  const uint32_t begin = in_.offset();
  const AxisPart& whole = axes()[FindAxis(in_.ExpectString().text)];
  AxisPart part = whole;
  if (in_.Eat(':')) {
    in_.Expect('(');
    part.before = in_.ExpectInt();
    in_.Expect(')');
    part.size = in_.ExpectInt();
    if (!IsProperPart(part)) {
      in_.Fail(ReaderRule::kAttributeValue, in_.From(begin),
               Format("{} is not a proper part of an axis of size {}", in_.Quote(in_.From(begin)),
                      whole.size));
    }
  }
  part.span = in_.From(begin);
  return part;
}

std::vector<AxisPart> Mesh::ReadAxes() {
  std::vector<AxisPart> parts;
  bool is_open = false;
  in_.List('{', '}', [&] {
    if (is_open) in_.Unexpected("`}` after `?`");
    is_open = in_.Eat('?');
    if (is_open) return;
    const AxisPart part = ReadAxisPart();
    if (part.size == 1) return;
    if (const AxisPart* earlier = Use(part)) {
      in_.Report(ReaderRule::kAttributeValue, part.span,
                 Format("{} overlaps an axis that is already used", in_.Quote(part.span)))
          .notes.push_back({earlier->span, "used here"});
      throw Abandoned{};
    }
    parts.push_back(part);
  });
  return parts;
}

bool MeshAxes::IsProperPart(const AxisPart& part) const {
  const int64_t whole = axes_[part.axis].size;
  return part.before >= 1 && part.size >= 2 && part.size < whole && whole % part.before == 0 &&
         whole / part.before % part.size == 0;
}

const AxisPart* MeshAxes::Use(const AxisPart& part) {
  for (const AxisPart& earlier : used_) {
    if (!CanCoexist(earlier, part)) return &earlier;
  }
  used_.push_back(part);
  return nullptr;
}

AttributeId MeshAxes::AddGroups(Builder& builder, std::span<const AxisPart> within) const {
  const int64_t size = DeviceCount(within);
  std::vector<AxisPart> parts = UnusedParts();
  parts.insert(parts.end(), within.begin(), within.end());
  return AddIotaGroups(builder, device_count() / size, size, Arrange(parts));
}

std::vector<AxisPart> MeshAxes::UnusedParts() const {
  std::vector<AxisPart> used = used_;
  std::ranges::sort(used, IsMoreMajor);
  std::vector<AxisPart> unused;
  auto next = used.begin();
  for (const AxisPart& whole : axes_) {
    int64_t covered = 1;
    const auto cover_up_to = [&](int64_t end) {
      if (end > covered) unused.push_back({whole.axis, covered, end / covered});
    };
    for (; next != used.end() && next->axis == whole.axis; ++next) {
      cover_up_to(next->before);
      covered = next->before * next->size;
    }
    cover_up_to(whole.size);
  }
  return unused;
}

DeviceIota MeshAxes::Arrange(std::span<const AxisPart> parts) const {
  if (parts.empty()) return {{device_count()}, {0}};
  DeviceIota iota{std::vector<int64_t>(parts.size()), {}};
  for (const AxisPart& part : parts) {
    const int64_t position = std::ranges::count_if(
        parts, [&](const AxisPart& other) { return IsMoreMajor(other, part); });
    iota.dims[position] = part.size;
    iota.permutation.push_back(position);
  }
  return iota;
}

AttributeId ReadReplicaGroups(Parser& in) {
  if (Mesh::IsNext(in)) return ReadMeshGroups(in);
  const uint32_t begin = in.offset();
  if (in.Peek() != '[') {
    const AttributeId groups = in.ListAttribute([&] { return in.IntsAttribute(); });
    const Entry entry = in.EntryFrom(begin, groups, key::kGroups);
    return in.builder().AddDictionary({&entry, 1});
  }
  const std::vector<int64_t> grid = ReadDeviceGrid(in);
  if (grid.size() != 2) {
    in.Fail(ReaderRule::kAttributeValue, in.From(begin),
            Format("expected `[group count,group size]`, but found {}", in.Quote(in.From(begin))));
  }
  in.Expect("<=");
  return AddIotaGroups(in.builder(), grid[0], grid[1], ReadDeviceIota(in));
}

}  // namespace hlocheck::hlo

#include "host/cli/process/report_codec.h"

#include <type_traits>
#include <vector>

namespace hlocheck {
namespace {

// Writes values to `bytes` or reads them from there, so that one list of fields serves both ways.
// The structured bindings stop compiling when a struct gains a field.
class ReportArchive {
 public:
  ReportArchive() = default;
  explicit ReportArchive(std::string_view bytes) : unread_(bytes), is_reading_(true) {}

  template <class... Fields>
  void Carry(Fields&... fields) {
    (CarryOne(fields), ...);
  }

  std::string& written() { return written_; }
  bool was_read_exactly() const { return !ran_out_ && unread_.empty(); }

 private:
  void CarryBytes(void* data, size_t size) {
    if (!is_reading_) {
      written_.append(static_cast<const char*>(data), size);
      return;
    }
    ran_out_ |= size > unread_.size();
    unread_.remove_prefix(unread_.copy(static_cast<char*>(data), size));
  }

  template <class List>
  void CarrySize(List& list) {
    size_t size = list.size();
    CarryOne(size);
    if (!is_reading_) return;
    ran_out_ |= size > unread_.size();
    list.resize(ran_out_ ? 0 : size);
  }

  template <class Plain>
  void CarryOne(Plain& plain) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    CarryBytes(&plain, sizeof(Plain));
  }

  void CarryOne(std::string& text) {
    CarrySize(text);
    CarryBytes(text.data(), text.size());
  }

  template <class Item>
  void CarryOne(std::vector<Item>& items) {
    CarrySize(items);
    for (Item& item : items) CarryOne(item);
  }

  void CarryOne(Frame& frame) {
    auto& [file, function, line] = frame;
    Carry(file, function, line);
  }

  void CarryOne(Spot& spot) {
    auto& [line, column, character, before, marked, after] = spot;
    Carry(line, column, character, before, marked, after);
  }

  void CarryOne(ReportedNote& note) {
    auto& [spot, message, origin] = note;
    Carry(spot, message, origin);
  }

  void CarryOne(ReportedModule& module) {
    auto& [name, line, ops, target, tables] = module;
    Carry(name, line, ops, target, tables);
  }

  void CarryOne(Table& table) {
    auto& [plugin, form, name, title, columns, cells] = table;
    Carry(plugin, form, name, title, columns, cells);
  }

  void CarryOne(Cell& cell) {
    auto& [kind, integer, real, string, sizes] = cell;
    Carry(kind, integer, real, string, sizes);
  }

  void CarryOne(UncheckedOps& unchecked) {
    auto& [dialect, count] = unchecked;
    Carry(dialect, count);
  }

  // What the parent sets later is left behind, here and below.
  void CarryOne(ReportedFinding& finding) {
    auto& [rule, severity, spot, op, opcode, computation, module, message, help, notes, origin,
           is_fixable, occurrences, magnitude, signature, module_name, later_is_fixed,
           later_recurrence] = finding;
    Carry(rule, severity, spot, op, opcode, computation, module, message, help, notes, origin,
          is_fixable, occurrences, magnitude, signature, module_name);
  }

  void CarryOne(FileReport& report) {
    auto& [path, format, artifact_version, ops, modules, unchecked, findings, suppressed, fail_on,
           profiles, failure, is_skipped, later_folded_notes, later_omitted] = report;
    Carry(path, format, artifact_version, ops, modules, unchecked, findings, suppressed, fail_on,
          profiles, failure, is_skipped);
  }

  std::string written_;
  std::string_view unread_;
  bool is_reading_ = false;
  bool ran_out_ = false;
};

}  // namespace

std::string EncodeReport(FileReport report) {
  ReportArchive archive;
  archive.Carry(report);
  return std::move(archive.written());
}

std::optional<FileReport> DecodeReport(std::string_view bytes) {
  ReportArchive archive(bytes);
  FileReport report;
  archive.Carry(report);
  if (!archive.was_read_exactly()) return std::nullopt;
  return report;
}

}  // namespace hlocheck

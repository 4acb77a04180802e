// What every part of the SDK stands on: the host's table, and lists of handles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "../plugin.h"

// Each plugin keeps its own copy of the SDK's variables, however it is compiled.
#define HLOCHECK_LOCAL __attribute__((visibility("hidden")))

// Marks a handle. What it gives out points into the module, and so outlives it, but GCC would warn.
#if __has_cpp_attribute(gnu::no_dangling)
#define HLOCHECK_HANDLE [[gnu::no_dangling]]
#else
#define HLOCHECK_HANDLE
#endif

namespace hlocheck::sdk {

using Id = hlocheck_id;
using Place = hlocheck_place;
using Ints = std::span<const int64_t>;

inline constexpr Id kNone = HLOCHECK_NONE;

namespace detail {

HLOCHECK_LOCAL inline const hlocheck_host* host = nullptr;

constexpr hlocheck_string ToAbi(std::string_view text) { return {text.data(), text.size()}; }
constexpr std::string_view FromAbi(hlocheck_string text) { return {text.data, text.size}; }

template <class Items>
hlocheck_array ArrayOf(const Items& items) {
  return {items.data(), static_cast<uint32_t>(items.size()), sizeof(*items.data())};
}

template <class Table>
[[gnu::cold, gnu::noinline]] HLOCHECK_LOCAL const Table* FindExtension(std::string_view name) {
  const void* table = host->find_extension(ToAbi(name));
  if (table == nullptr) throw std::runtime_error(std::string("the host lacks ").append(name));
  return static_cast<const Table*>(table);
}

template <class Table>
[[gnu::always_inline]] HLOCHECK_LOCAL inline const Table& Extension(std::string_view name) {
  static const Table* const kTable = FindExtension<Table>(name);
  return *kTable;
}

[[noreturn, gnu::cold, gnu::noinline]] inline void ThrowOutOfRange() {
  throw std::out_of_range("an id or index is out of range");
}

template <class Record>
[[gnu::always_inline]] inline const Record& RecordAt(const hlocheck_array& table, Id id) {
  if (id >= table.count) ThrowOutOfRange();
  return *HLOCHECK_AT(Record, table, id);
}

// Walks anything that has operator[].
template <class Indexed>
class IndexIterator {
 public:
  using difference_type = std::ptrdiff_t;
  using value_type = decltype(std::declval<Indexed>()[0]);

  IndexIterator() = default;
  IndexIterator(Indexed list, size_t index) : list_(list), index_(index) {}
  auto operator*() const { return list_[index_]; }
  IndexIterator& operator++() {
    ++index_;
    return *this;
  }
  IndexIterator operator++(int) { return {list_, index_++}; }
  bool operator==(const IndexIterator& other) const { return index_ == other.index_; }

 private:
  Indexed list_;
  size_t index_ = 0;
};

}  // namespace detail

// A cheap reference to one record of a module. It converts to false when it refers to nothing;
// reading through it then throws, which ends the run with the plugin's name.
template <class Self>
class Handle {
 public:
  Handle() = default;
  Handle(const hlocheck_module* module, Id id) : module_(module), id_(id) {}

  Id id() const { return id_; }
  const hlocheck_module* abi_module() const { return module_; }
  explicit operator bool() const { return id_ != kNone; }
  friend bool operator==(const Self& a, const Self& b) { return a.id() == b.id(); }

 private:
  const hlocheck_module* module_ = nullptr;
  Id id_ = kNone;
};

// A view of handles whose ids are listed in the module, or are consecutive.
template <class Item>
class List {
 public:
  List() = default;

  static List Listed(const hlocheck_module* module, hlocheck_range range) {
    return List(module, module->ids, range);
  }
  static List Listed(const hlocheck_module* module, hlocheck_array ids) {
    return List(module, static_cast<const Id*>(ids.data), {0, ids.count});
  }
  static List Consecutive(const hlocheck_module* module, hlocheck_range range) {
    return List(module, nullptr, range);
  }

  size_t size() const { return range_.count; }
  bool empty() const { return range_.count == 0; }
  [[gnu::always_inline]] Item operator[](size_t index) const {
    if (index >= range_.count) detail::ThrowOutOfRange();
    const Id at = range_.first + static_cast<Id>(index);
    return Item(module_, ids_ != nullptr ? ids_[at] : at);
  }
  Item front() const { return (*this)[0]; }
  Item back() const { return (*this)[size() - 1]; }
  List subspan(size_t first, size_t count) const {
    if (first > size() || count > size() - first) detail::ThrowOutOfRange();
    return List(module_, ids_, {range_.first + static_cast<Id>(first), static_cast<Id>(count)});
  }
  detail::IndexIterator<List> begin() const { return {*this, 0}; }
  detail::IndexIterator<List> end() const { return {*this, size()}; }

 private:
  List(const hlocheck_module* module, const Id* ids, hlocheck_range range)
      : module_(module), ids_(ids), range_(range) {}

  const hlocheck_module* module_ = nullptr;
  const Id* ids_ = nullptr;
  hlocheck_range range_{};
};

}  // namespace hlocheck::sdk

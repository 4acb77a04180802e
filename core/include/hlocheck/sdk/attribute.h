// Attributes. An absent one, or one of another kind, reads as empty or as the given fallback.
#pragma once

#include "base.h"
#include "type.h"
#include "vocabulary.h"

namespace hlocheck::sdk {

class HLOCHECK_HANDLE Attribute : public Handle<Attribute> {
 public:
  using Handle::Handle;

  // Finds an attribute of one of HLOCHECK_ENTITY_*.
  static Attribute Find(const hlocheck_module* module, uint32_t entity, Id id, const Key& key) {
    return {module,
            detail::host->find_attribute(module, entity, id, key.id, detail::ToAbi(key.name))};
  }

  uint32_t kind() const { return Read().kind; }
  bool flag(bool fallback = false) const { return integer(fallback ? 1 : 0) != 0; }
  int64_t integer(int64_t fallback = 0) const {
    const hlocheck_attribute read = Read();
    const bool fits = read.kind == HLOCHECK_ATTRIBUTE_INT || read.kind == HLOCHECK_ATTRIBUTE_BOOL;
    return fits ? read.integer : fallback;
  }
  double real() const { return Read().real; }
  std::string_view string() const { return detail::FromAbi(Read().string); }
  Ints ints() const {
    const hlocheck_attribute read = Read();
    return read.kind == HLOCHECK_ATTRIBUTE_INTS ? Ints(read.ints, read.count) : Ints();
  }
  Type type() const { return {abi_module(), Read().type}; }
  Layout layout() const { return {abi_module(), Read().layout}; }

  // The items of a list or a dictionary.
  size_t size() const {
    const hlocheck_attribute read = Read();
    return read.kind == HLOCHECK_ATTRIBUTE_INTS ? 0 : read.count;
  }
  Attribute operator[](size_t index) const { return Item(index, nullptr); }
  Attribute operator[](const Key& key) const {
    return *this ? Find(abi_module(), HLOCHECK_ENTITY_ATTRIBUTE, id(), key) : *this;
  }
  std::string_view key(size_t index) const {
    hlocheck_string name{};
    Item(index, &name);
    return detail::FromAbi(name);
  }
  detail::IndexIterator<Attribute> begin() const { return {*this, 0}; }
  detail::IndexIterator<Attribute> end() const { return {*this, size()}; }

  // Fills `out` with a literal's first elements. False if it is shorter, or elided.
  bool ReadLiteral(std::span<int64_t> out) const {
    return *this && detail::host->read_literal(abi_module(), id(), out.data(), nullptr, out.size());
  }
  bool ReadLiteral(std::span<double> out) const {
    return *this && detail::host->read_literal(abi_module(), id(), nullptr, out.data(), out.size());
  }

 private:
  hlocheck_attribute Read() const {
    hlocheck_attribute read{};
    read.size = sizeof read;
    read.type = read.layout = kNone;
    if (*this) detail::host->read_attribute(abi_module(), id(), &read);
    return read;
  }
  Attribute Item(size_t index, hlocheck_string* name) const {
    if (!*this || index >= kNone) return {abi_module(), kNone};
    return {abi_module(), detail::host->attribute_item(abi_module(), HLOCHECK_ENTITY_ATTRIBUTE,
                                                       id(), static_cast<uint32_t>(index), name)};
  }
};

inline Attribute Element::details() const { return {abi_module(), record().details}; }
inline Attribute Layout::details() const { return {abi_module(), record().details}; }
inline Attribute Type::details() const { return {abi_module(), record().details}; }

}  // namespace hlocheck::sdk

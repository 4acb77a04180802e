// Checks an op's attributes against its row, and gives them the IR's keys and kinds.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/mlir/attribute_maker.h"
#include "core/formats/mlir/op_table.h"

namespace hlocheck::stablehlo {

// A function that an op names.
struct NamedCallee {
  AttributeId symbol;
  Span span;
  bool is_required;
};

class OpAttributes {
 public:
  OpAttributes(Builder& builder, AttributeMaker& maker)
      : builder_(builder), module_(builder.module()), maker_(maker) {}

  struct Translated {
    Range entries;
    std::span<const NamedCallee> callees;  // Until the next call.
    bool is_whole;
  };

  // `op` is null for an opaque op. What is missing is reported at `where`, unless that is absent.
  Translated Translate(const OpInfo* op, std::span<const Entry> written,
                       std::span<const ValueId> operands, std::optional<Span> where);

 private:
  struct Table {
    std::vector<int64_t> cells;
    size_t rows;
    size_t columns;
  };

  bool Add(const AttributeInfo& info, const Entry& entry);
  bool AddTable(const AttributeInfo& info, const Entry& entry);
  bool AddLists(const AttributeInfo& info, const Entry& entry);
  bool AddScalar(const AttributeInfo& info, const Entry& entry);
  void AddDefaults(const OpInfo& op, std::span<const ValueId> operands);
  std::optional<Table> ReadTable(AttributeId id, ElementId element, size_t rank);
  AttributeId Rows(const Table& table);
  bool IsListOf(Subkind subkind, AttributeId id) const;
  bool Keep(const AttributeInfo& info, const Entry& entry, AttributeId value);
  bool Refuse(const AttributeInfo& info, const Entry& entry, std::string_view wanted);

  Builder& builder_;
  Module& module_;
  AttributeMaker& maker_;
  std::vector<Entry> entries_;
  std::vector<const Entry*> others_;
  std::vector<NamedCallee> callees_;
};

}  // namespace hlocheck::stablehlo

// The section that holds the ops, their regions and their blocks.
#pragma once

#include <tsl/robin_map.h>

#include <vector>

#include "core/formats/mlir/bytecode/repeats.h"
#include "core/formats/mlir/bytecode/tables.h"
#include "core/support/id_hash.h"

namespace hlocheck::bytecode {

class OpReader {
 public:
  explicit OpReader(Tables& tables);

  void ReadAll();

 private:
  // One of the file's op names.
  struct OpKind {
    const stablehlo::OpInfo* info = nullptr;
    Span spelling;  // In VHLO, the name of the op that it stands for.
    bool is_vhlo = false;
    bool is_unknown = false;     // It is of a dialect whose every op should be known.
    bool is_cast = false;        // In an artifact.
    bool was_registered = true;  // Else its properties are a dictionary.
  };

  // Values are numbered from the nearest region that is isolated from those around it.
  struct Region {
    const stablehlo::OpInfo* owner;
    size_t first_visible;  // These three are in `values_`.
    size_t next_value;
    size_t end_of_values;
    uint32_t block_count;
    uint32_t depth;
    ComputationId module;
    bool is_function;
  };

  // Of an op whose regions are being read.
  struct Draft {
    std::vector<ValueId> operands;
    std::vector<TypeId> result_types;
    std::vector<Entry> attributes;
  };

  OpKind KindNamed(std::string_view name, bool is_vhlo);
  void ReadRegion(Cursor& in, const Region& outer, const stablehlo::OpInfo* owner,
                  bool is_isolated);
  void ReadBlock(Cursor& in, Region& region);
  void ReadArguments(Cursor& in);
  void ReadOp(Cursor& in, Region& region);
  bool SkipCast(Cursor& in, uint8_t mask, const OpKind& kind, Region& region);
  bool ReadAttributes(Cursor& in, uint8_t mask, const OpKind& kind, std::vector<Entry>& entries);
  void Upgrade(const stablehlo::OpInfo& op, std::vector<Entry>& entries);
  void Charge(const OpKind& kind, std::span<const Entry> entries);
  bool AddDictionary(Cursor& in, std::vector<Entry>& entries);
  bool AddProperties(uint32_t index, const OpKind& kind, std::vector<Entry>& entries);
  ValueId ReadOperand(Cursor& in, const Region& region) const;
  bool ReadOperands(Cursor& in, const Region& region, std::vector<ValueId>& operands);
  void ReadRegions(Cursor& in, const Region& region, const stablehlo::OpInfo* owner);
  void Define(Cursor& in, Region& region, Range values);
  Repeats::Context ContextOf(const Region& region) {
    return {std::span(values_).subspan(region.first_visible), region.module, region.is_function};
  }

  Tables& tables_;
  const Container& file_;
  Builder& builder_;
  Module& module_;
  stablehlo::Assembler& assembler_;
  Repeats repeats_;
  std::vector<OpKind> kinds_;
  OpKind function_return_;
  KeyId name_key_;
  KeyId visibility_key_;
  std::vector<ValueId> values_;  // Of the open regions; kNone until it is defined.
  std::vector<Draft> drafts_;    // By depth.
  std::vector<stablehlo::Argument> arguments_;
  // By an op's kind and the index of its properties.
  tsl::robin_map<uint64_t, std::vector<Entry>, IdHash> known_properties_;
};

}  // namespace hlocheck::bytecode

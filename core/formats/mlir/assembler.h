// Turns MLIR's ops, regions and blocks into the IR, and checks what MLIR asks of all of them.
// It knows no syntax: text and bytecode are both read through it.
#pragma once

#include <span>
#include <vector>

#include "core/formats/mlir/attribute_maker.h"
#include "core/formats/mlir/details.h"
#include "core/formats/mlir/op_attributes.h"
#include "core/formats/mlir/op_table.h"
#include "core/formats/mlir/symbols.h"
#include "core/formats/mlir/type_maker.h"

namespace hlocheck::stablehlo {

struct Argument {
  TypeId type = kUnknownType;
  Span name = {};
  LocationId location = kNone;
};

struct OpParts {
  std::span<const ValueId> operands = {};
  std::span<const Span> operand_spans = {};  // Empty unless the module is text.
  std::span<const TypeId> result_types = {};
  std::span<const Span> result_names = {};  // Empty if they have none.
  // Properties and discardable attributes alike, under the names that MLIR gives them.
  std::span<const Entry> attributes = {};
  Span whole = {};
  Span types = {};
  Span origin = {};
  LocationId location = kNone;
  uint16_t flags = 0;  // HLOCHECK_OP_MALFORMED once a mistake has been reported, or _IMPLICIT.
  // An earlier op that is alike, sound and names no callee. Its attributes stand for this op's.
  OpId precedent = kNone;
};

// An op that is spelled as an earlier one is, but for the names of its values and its location.
// Its operands are the last of the module's `ids` and `operand_spans`.
struct RepeatedOp {
  Span whole;
  Span name;  // Of its results.
  Span text;  // From the op's name to its last type.
  Span origin;
  LocationId location = kNone;
  uint32_t result_count = 0;
  uint32_t first_operand = 0;
  uint32_t first_operand_span = 0;
};

// Calls follow this grammar, in which modules and functions are ops as they are in MLIR:
//   file   = op* Finish
//   op     = BeginOp region* EndOp
//   region = BeginRegion (BeginBlock op*)* EndRegion
class Assembler {
 public:
  // Sets the module's dialect and details.
  explicit Assembler(Builder& builder);

  AttributeMaker& attributes() { return attributes_; }
  TypeMaker& types() { return types_; }
  MlirDetails& details() { return *details_; }

  // `info` is null for an op that is opaque.
  void BeginOp(const OpInfo* info, Span spelling);
  // Gives its results.
  Range EndOp(const OpParts& parts);

  // Its depth is for the reader to limit, since only the reader recurses.
  ComputationId BeginRegion();
  // Gives its arguments.
  Range BeginBlock(std::span<const Argument> arguments);
  // `is_whole` is false if some of it could not be read, which has been reported.
  void EndRegion(Span whole, bool is_whole = true);

  // Stands for a value that is read before it is defined. Its region is marked incomplete.
  ValueId AddPlaceholder(TypeId type, Span name);

  // Resolves symbols.
  void Finish();

  // Whether `computation` has begun and not yet ended.
  bool IsOpen(ComputationId computation) const { return is_open_[computation] != 0; }
  // The op that has begun last and not yet ended, or kNone if that is a module or a function.
  OpId current_op() const { return ops_.back().id; }
  // The regions of the op that has begun last, as far as they have ended.
  std::span<const ComputationId> current_regions() const {
    return std::span(ended_regions_).subspan(ops_.back().first_region);
  }
  // The last op of the current block, or kNone.
  OpId last_op() const {
    return !regions_.empty() && block_ops_.size() > regions_.back().first_op ? block_ops_.back()
                                                                             : kNone;
  }
  // Whether an op here may read a value of `computation`.
  bool Sees(ComputationId computation) const {
    const OpenRegion& region = regions_.back();
    return computation == region.id || (computation >= region.isolated && IsOpen(computation));
  }

  // Whether RepeatOp may be called here. Directly in a module, an op may define a symbol.
  bool TakesRepeats() const {
    return !regions_.empty() && regions_.back().id != regions_.back().module;
  }
  ComputationId current_module() const { return regions_.back().module; }
  // The values of a reducer come before the results of its op.
  ValueId FirstResultOfRepeat(OpId precedent) const {
    const size_t inner = module_.ops[precedent].opcode == opcode::kReduce ? kValuesInReducer : 0;
    return static_cast<ValueId>(module_.values.size() + inner);
  }
  // In place of BeginOp and EndOp. `precedent` is sound and has no written regions, and its
  // operands have the same types.
  void RepeatOp(OpId precedent, const RepeatedOp& line);
  // The same in a binary file, where an op's parts have no places. Its operands are the last of the
  // module's `ids`. Gives its first result.
  ValueId RepeatOp(OpId precedent, Span whole, LocationId location);
  // Adds the region of `reduce ... applies` to the op that has begun.
  void AddReducer(uint16_t applied_opcode, Span spelling, TypeId scalar);

 private:
  enum class Role : uint8_t { kOp, kModule, kFunction };

  static constexpr size_t kValuesInReducer = 3;

  struct Shift;

  struct OpenOp {
    const OpInfo* info;
    Role role;
    OpId id;
    Span spelling;
    size_t first_region;  // In `ended_regions_`.
    size_t first_finding;
  };

  struct OpenRegion {
    ComputationId id;
    ComputationId isolated;  // The innermost region that cannot read the values around it.
    ComputationId module;    // The innermost module.
    size_t first_op;         // In `block_ops_`: of its current block.
    size_t first_block;      // In `blocks_`.
  };

  void BeginImplicitModule();
  void EndBlock();
  OpId AddOp(uint16_t opcode, Span spelling);
  void Place(OpId id, const OpParts& parts);
  // Gives the findings since `open` began, that belong to nothing yet, to the op or computation.
  // Says whether any of them leaves it unsound.
  bool ClaimFindings(const OpenOp& open, OpId op, ComputationId computation);
  // copies.cpp
  [[gnu::noinline]] Range RepeatCallees(OpId id, OpId precedent, const Shift& shift);
  // `precedent` is the applied op of a reducer that is the same, or kNone.
  ComputationId MakeReducer(OpId owner, uint16_t applied_opcode, Span spelling, TypeId scalar,
                            OpId precedent);
  // definitions.cpp
  void EndDefinition(const OpenOp& open, const OpParts& parts);
  void CompleteModule(const OpParts& parts, ComputationId id);
  void CompleteFunction(const OpParts& parts, ComputationId id);

  Builder& builder_;
  Module& module_;
  MlirDetails* details_;
  AttributeMaker attributes_;
  TypeMaker types_;
  OpAttributes op_attributes_;
  Symbols symbols_;

  std::vector<OpenOp> ops_;
  std::vector<OpenRegion> regions_;
  std::vector<ComputationId> ended_regions_;  // Of the open ops.
  std::vector<OpId> block_ops_;               // Of the open blocks.
  std::vector<Block> blocks_;                 // Of the open regions.
  std::vector<uint8_t> is_open_;              // By computation.
};

}  // namespace hlocheck::stablehlo

// Reads computations and their ops, which can nest in each other. Each group of methods has a file.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <optional>
#include <vector>

#include "core/formats/hlo/text/ops/assembly.h"
#include "core/formats/hlo/text/ops/draft.h"
#include "core/formats/hlo/text/ops/omitted_shapes.h"
#include "core/formats/hlo/text/ops/repeats.h"

namespace hlocheck::hlo {

class CodeReader {
 public:
  explicit CodeReader(Parser& in);

  AttributeReader& attributes() { return attributes_; }

  // Each of these reads to the end of the file.
  void ReadComputations();
  // Ops with no computation around them. XLA takes just one, as a module of its own.
  void ReadBareOps();

 private:
  // Counts a level of ops or computations within an op, while it lives.
  class Nesting {
   public:
    explicit Nesting(CodeReader& reader);
    ~Nesting() {
      --reader_.depth_;
      reader_.scope_ = outer_;
    }

   private:
    CodeReader& reader_;
    Scope* outer_;
  };

  // What a spelling such as `f32[2,3]{1,0} add` means. A module has few, and each many times.
  struct Head {
    Shape shape;
    uint32_t shape_size;
    uint32_t opcode_size;
    uint16_t opcode;
  };

  // computations.cpp
  void ReadComputation();
  void ReadComputationHeader(ComputationSource& source, std::vector<Entry>& entries);
  void ReadBody();
  Callee ReadCallee();
  void Open(Scope& scope, const ComputationSource& source);
  void OpenImplicit(Scope& scope, uint32_t begin);
  void Close();
  void Name(ComputationId id, bool is_entry);
  void ChooseEntry();
  void Finish();
  void Flag(uint32_t flags) { module_.computations[scope_->id].flags |= flags; }
  void ClaimFindings(size_t first, OpId op);

  // ops.cpp
  bool ReadStatement();
  bool ReadUsualName(Draft& draft);
  [[gnu::noinline]] void ReadDefinedName(Draft& draft);
  void ReadExpression(Draft& draft, bool takes_attributes);
  void ReadHead(Draft& draft);
  [[gnu::noinline]] void ReadNewHead(Span guess, Draft& draft);
  void ReadOpcode(Draft& draft);
  void ReadArguments(Draft& draft);
  AttributeOwner OwnerOf(const Draft& draft) const;
  void Recover(uint32_t begin);

  // definitions.cpp
  OpId Commit(Draft& draft);
  [[gnu::noinline]] void CommitReferences(Draft& draft, OpId op);
  void Define(OpId op, bool is_root);
  [[gnu::cold, gnu::noinline]] void ReportRedefinition(OpId op, OpId namesake);

  // operands.cpp
  void ReadOperands(Draft& draft);
  [[gnu::noinline]] void ReadOperand(Draft& draft);
  void DropExtraOperands(Draft& draft);
  ValueId ReadNestedOp();
  ValueId ReadTupleIndices(uint32_t begin, Span name, ValueId tuple);

  ValueId AddParameter(Shape shape, Span name, const OpSource& source);
  void CheckWrittenShape(Draft& draft, Shape written, Span span, ValueId value);

  // sugar.cpp
  void ExpandAsyncStart(Draft& draft);
  void CheckAgainstStart(Draft& draft);
  void BindLate(const Draft& draft, OpId start);
  void ReportUnbound();

  Parser& in_;
  Builder& builder_;
  Module& module_;
  ShapeReader shapes_;
  AttributeReader attributes_;
  OmittedShapes omitted_shapes_;
  SpellingCache<Head> heads_;

  Scope top_scope_;
  Scope* scope_ = &top_scope_;
  uint32_t depth_ = 0;
  AttributeList computation_attributes_;
  std::vector<Span> computation_names_;  // By computation.
  SpellingTable computations_;
  Repeats repeats_;
  std::vector<Reference> references_;
  tsl::robin_map<OpId, OpId> start_of_update_;
  tsl::robin_set<ValueId> disputed_values_;  // An operand gave them another shape.
  std::vector<ComputationId> late_bodies_;   // Of the shorthand starts that have too few operands.
  size_t bytes_read_again_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace hlocheck::hlo

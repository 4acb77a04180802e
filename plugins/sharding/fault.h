// What is wrong with a sharding, apart from where it stands, so that it can be judged once.
#pragma once

#include <hlocheck/sdk.h>

#include <optional>
#include <string>
#include <utility>

namespace hlocheck::sharding {

using namespace sdk;

// The rules that several files report.
extern const Rule kArity;
extern const Rule kAttributeKind;
extern const Rule kAxes;
extern const Rule kDevices;
extern const Rule kManualComputation;
extern const Rule kManualTwice;
extern const Rule kMesh;
extern const Rule kRank;
extern const Rule kUnfilledGrid;

struct Fault {
  template <class... Arguments>
  [[gnu::cold]] Fault(const Rule& broken, std::string_view pattern, const Arguments&... arguments)
      : rule(&broken), message(Format(pattern, arguments...)) {}

  Fault Help(std::string remedy) && {
    help = std::move(remedy);
    return std::move(*this);
  }
  Fault Note(Place place, std::string text) && {
    note_place = place;
    note = std::move(text);
    return std::move(*this);
  }
  // Says which of several things it is about, such as "operand 2".
  Fault In(std::string_view part) && {
    if (!part.empty()) message = Format("{}: {}", part, message);
    return std::move(*this);
  }

  [[gnu::cold]] void Report(const Context& context, Place place) const {
    Finding finding(context.module().abi_module(), *rule, place, message);
    if (!note.empty()) finding.Note(note_place, "{}", note);
    if (!help.empty()) finding.Help("{}", help);
  }

  const Rule* rule;
  std::string message;
  std::string help;
  std::string note;
  Place note_place{};
};

// Absent if all is well.
using MaybeFault = std::optional<Fault>;

// Reports the fault, if there is one, and says whether there was none.
inline bool Holds(const MaybeFault& fault, const Context& context, Place place) {
  if (fault) fault->Report(context, place);
  return !fault;
}

// Shardy takes any type with a shape, which a vector has and another dialect's type may have.
inline bool MayHideShape(Type type) {
  return type.kind() == HLOCHECK_TYPE_OPAQUE &&
         (type.text().starts_with('!') || type.text().starts_with("vector<"));
}

inline uint64_t PairOf(Id a, Id b) { return uint64_t{a} << 32U | b; }

}  // namespace hlocheck::sharding

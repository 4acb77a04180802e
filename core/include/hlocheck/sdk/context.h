// What a check is given beside what it checks: the way to report, the profile, and working state.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "declaration.h"
#include "edit.h"
#include "graph.h"
#include "text.h"

namespace hlocheck::sdk {

// A finding that is being put together. It is reported when it goes out of scope.
class Finding {
 public:
  [[gnu::cold]] Finding(const hlocheck_module* module, const Rule& rule, Place place,
                        std::string message)
      : module_(module), rule_(rule.index()), place_(place), message_(std::move(message)) {}
  Finding(const Finding&) = delete;
  Finding& operator=(const Finding&) = delete;

  [[gnu::cold, gnu::noinline]] ~Finding() {
    std::vector<hlocheck_note> notes;
    notes.reserve(notes_.size());
    for (const auto& [place, text] : notes_) notes.push_back({place, detail::ToAbi(text)});
    std::vector<hlocheck_edit> edits;
    edits.reserve(edits_.size());
    for (const Edit& edit : edits_) edits.push_back(edit.ToAbi());
    const hlocheck_finding finding{sizeof finding,
                                   rule_,
                                   place_,
                                   detail::ToAbi(message_),
                                   detail::ToAbi(help_),
                                   detail::ArrayOf(notes),
                                   detail::ArrayOf(edits),
                                   occurrences_,
                                   magnitude_};
    detail::host->report(module_, &finding);
  }

  // Points at another party.
  template <class... Arguments>
  [[gnu::cold]] Finding& Note(Place place, std::string_view pattern,
                              const Arguments&... arguments) {
    notes_.emplace_back(place, Format(pattern, arguments...));
    return *this;
  }

  // Says what to change.
  template <class... Arguments>
  [[gnu::cold]] Finding& Help(std::string_view pattern, const Arguments&... arguments) {
    help_ = Format(pattern, arguments...);
    return *this;
  }

  // Makes it stand for `count` like cases, of which its place is the first.
  Finding& Occurrences(uint64_t count) {
    occurrences_ = count;
    return *this;
  }

  // Gives the size that is over a limit, so that a baseline accepts no larger one.
  Finding& Magnitude(uint64_t size) {
    magnitude_ = size;
    return *this;
  }

  // Adds an edit. `hlocheck fix` applies all of a finding's edits, or none.
  Finding& Fix(Edit edit) {
    edits_.push_back(std::move(edit));
    return *this;
  }

 private:
  const hlocheck_module* module_;
  uint32_t rule_;
  Place place_;
  std::string message_;
  std::string help_;
  std::vector<std::pair<Place, std::string>> notes_;
  std::vector<Edit> edits_;
  uint64_t occurrences_ = 0;
  uint64_t magnitude_ = 0;
};

// One plugin's work on one module.
class Context {
 public:
  explicit Context(const hlocheck_module* module)
      : module_(module),
        layout_sensitive_(target("layout-sensitive").flag()),
        mixed_precision_(target("mixed-precision").flag()) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() {
    for (const Slot& slot : slots_) slot.destroy(slot.state);
  }

  Module module() const { return Module(module_); }
  bool layout_sensitive() const { return layout_sensitive_; }
  bool mixed_precision() const { return mixed_precision_; }
  Setting target(std::string_view key) const {
    return Setting(detail::host->target(module_, detail::ToAbi(key)));
  }
  Setting option(const Option& option) const {
    return Setting(detail::host->option(module_, option.index()));
  }
  // Lets a check skip costly work whose findings nobody would see.
  bool enabled(const Rule& rule) const {
    return detail::host->rule_enabled(module_, rule.index()) != 0;
  }

  // Says that the running op check need not see more ops like this one; see hlocheck_op.
  void Vouch() const { detail::host->vouch(module_, 1); }
  // Takes back all that the plugin has vouched for.
  void Unvouch() const { detail::host->vouch(module_, 0); }

  template <class... Arguments>
  [[gnu::cold]] Finding Report(const Rule& rule, Place place, std::string_view pattern,
                               const Arguments&... arguments) const {
    return Finding(module_, rule, place, Format(pattern, arguments...));
  }

  // This module's one `State`, made on first use, from the context if it takes one.
  template <class State>
  HLOCHECK_LOCAL State& state() {
    static char tag = 0;
    for (const Slot& slot : slots_) {
      if (slot.tag == &tag) return *static_cast<State*>(slot.state);
    }
    return MakeState<State>(&tag);
  }

 private:
  struct Slot {
    const void* tag;
    void* state;
    void (*destroy)(void*);
  };

  template <class State>
  [[gnu::noinline]] HLOCHECK_LOCAL State& MakeState(const void* tag) {
    State* made = nullptr;
    if constexpr (!std::is_aggregate_v<State> && std::is_constructible_v<State, Context&>) {
      made = new State(*this);
    } else {
      made = new State();
    }
    slots_.push_back({tag, made, [](void* state) { delete static_cast<State*>(state); }});
    return *made;
  }

  const hlocheck_module* module_;
  bool layout_sensitive_;
  bool mixed_precision_;
  std::vector<Slot> slots_;
};

}  // namespace hlocheck::sdk

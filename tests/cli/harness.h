// Runs the built program as a user would: from a shell, in a folder of its own.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <string_view>

namespace hlocheck::testing {

struct Output : std::string {
  // True or false, and shown with both texts when a CHECK of it fails.
  struct Search {
    explicit operator bool() const { return found; }

    bool found;
    std::string description;
  };

  explicit Output(std::string text) : std::string(std::move(text)) {}

  Search Has(std::string_view part) const;
  size_t Count(std::string_view part) const;
};

doctest::String toString(const Output::Search& search);

struct Outcome {
  int status;
  Output out;
  Output err;
};

// A temporary folder, removed with the object.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const std::string& path() const { return path_; }
  // Makes the folders that `name` needs.
  void Write(const std::string& name, std::string_view bytes) const;
  Output Read(const std::string& name) const;
  // Runs a shell command here. `hlocheck` is on the PATH, and $BUILD and $SOURCE are the project's
  // build and source folders.
  Outcome Run(const std::string& command) const;

 private:
  std::string path_;
};

inline constexpr std::string_view kCleanModule = R"(HloModule clean
ENTRY main {
  x = f32[4] parameter(0)
  ROOT minus = f32[4] negate(x)
}
)";

// Has one error, `shape.result`, on line 4.
inline constexpr std::string_view kWrongShapeModule = R"(HloModule wrong
ENTRY main {
  x = f32[4] parameter(0)
  ROOT minus = f32[5] negate(x)
}
)";

// Has one note, from `dead-ops`, on line 4.
inline constexpr std::string_view kDeadOpModule = R"(HloModule dead
ENTRY main {
  x = f32[4] parameter(0)
  unused = f32[4] abs(x)
  ROOT minus = f32[4] negate(x)
}
)";

}  // namespace hlocheck::testing

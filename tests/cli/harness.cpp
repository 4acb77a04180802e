#include "tests/cli/harness.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace hlocheck::testing {

namespace fs = std::filesystem;

Output::Search Output::Has(std::string_view part) const {
  return {find(part) != npos, "`" + std::string(part) + "` in:\n" + *this};
}

doctest::String toString(const Output::Search& search) { return search.description.c_str(); }

size_t Output::Count(std::string_view part) const {
  size_t count = 0;
  for (size_t at = find(part); at != npos; at = find(part, at + part.size())) ++count;
  return count;
}

Workspace::Workspace() : path_(fs::temp_directory_path() / "hlocheck-test-XXXXXX") {
  REQUIRE(mkdtemp(path_.data()) != nullptr);
  path_ += "/work";
  fs::create_directory(path_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(fs::path(path_).parent_path(), ignored);
}

void Workspace::Write(const std::string& name, std::string_view bytes) const {
  const fs::path file = fs::path(path_) / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
}

Output Workspace::Read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(fs::path(path_) / name, std::ios::binary).rdbuf();
  return Output(bytes.str());
}

Outcome Workspace::Run(const std::string& command) const {
  Write("../command", "export BUILD='" HLOCHECK_BUILD_DIR "' SOURCE='" HLOCHECK_SOURCE_DIR
                      "'\nPATH=$BUILD/host:$PATH\nunset HLOCHECK_PLUGIN_PATH\n" +
                          command);
  const std::string line = "cd '" + path_ + "' && bash ../command </dev/null >../out 2>../err";
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), Read("../out"), Read("../err")};
}

}  // namespace hlocheck::testing

#include "host/cli/files/replace_file.h"

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "core/ir/input.h"
#include "host/cli/files/file_attributes.h"

namespace hlocheck {
namespace {

struct ScratchFile {
  ScratchFile() {
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    path = folder + "/m.hlo";
    ReplaceFile(path, "old");
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::string contents() const { return std::string(Input::FromPath(path).bytes()); }

  std::string folder = std::filesystem::temp_directory_path() / "hlocheck-XXXXXX";
  std::string path;
};

// Replaces the file in a process that is killed on writing more than `bytes`. True if it was.
template <int Signal = SIGKILL>
bool IsKilledAfter(rlim_t bytes, const std::string& path, std::string_view text) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, [](int /*signal*/) { std::raise(Signal); });
    try {
      ReplaceFile(path, text);
    } catch (const std::exception&) {
      _exit(1);
    }
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status);
}

}  // namespace

TEST_CASE("a kill at any byte of the write leaves the old contents") {
  const ScratchFile file;
  const std::string text = "the new contents";
  for (rlim_t bytes = 0; bytes < text.size(); ++bytes) {
    CHECK(IsKilledAfter(bytes, file.path, text));
    CHECK(file.contents() == "old");
  }
  CHECK_FALSE(IsKilledAfter(text.size(), file.path, text));
  CHECK(file.contents() == text);
}

TEST_CASE("an interruption leaves no temporary file") {
  const ScratchFile file;
  CHECK(IsKilledAfter<SIGTERM>(3, file.path, "the new contents"));
  CHECK(std::distance(std::filesystem::directory_iterator(file.folder), {}) == 1);
}

TEST_CASE("a replaced file keeps its extended attributes") {
  const ScratchFile file;
  if (setxattr(file.path.c_str(), "user.owner", "us", 2, 0) != 0) {
    MESSAGE("this file system has no extended attributes");
    return;
  }
  ReplaceFile(file.path, "new");
  CHECK(ReadFileAttribute(file.path, "user.owner") == "us");
}

TEST_CASE("a file that changed since it was read is left alone") {
  const ScratchFile file;
  const auto update_from = [&](std::string_view original) {
    Revision revision(Input::FromBytes(original));
    const Splice splice{{0, static_cast<uint32_t>(original.size())}, "new"};
    revision.Apply({&splice, 1});
    UpdateFile(file.path, revision);
  };
  CHECK_THROWS_WITH(update_from("older"), "something else changed it meanwhile");
  CHECK(file.contents() == "old");
  update_from("old");
  CHECK(file.contents() == "new");
}

}  // namespace hlocheck

#include "host/cli/files/replace_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

#include "core/ir/input.h"
#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/files/file_attributes.h"
#include "host/cli/process/interruptions.h"

namespace hlocheck {
namespace {

constexpr mode_t kNewFileMode = 0666;

void RequireSuccess(int64_t result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
}

class OutputFile {
 public:
  OutputFile(const std::filesystem::path& path, int flags, mode_t mode)
      : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode)) {
    RequireSuccess(descriptor_);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  void Write(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = write(descriptor_, text.data(), text.size());
      RequireSuccess(written);
      text.remove_prefix(static_cast<size_t>(written));
    }
  }

 private:
  int descriptor_;
};

// `old` is null if there is no such file yet.
void WriteAndRename(const std::filesystem::path& target, const struct stat* old,
                    std::string_view text) {
  const std::filesystem::path draft =
      target.parent_path() / Format(".hlocheck-{:08x}.tmp", std::random_device()());
  const DeferInterruptions until_renamed;
  const OutputFile file(draft, O_CREAT | O_EXCL, old != nullptr ? S_IRUSR | S_IWUSR : kNewFileMode);
  try {
    file.Write(text);
    if (old != nullptr) {
      // Only root may give a file away; anyone else becomes its owner, but may keep its group.
      const bool kept_group = fchown(file.descriptor(), old->st_uid, old->st_gid) == 0 ||
                              fchown(file.descriptor(), geteuid(), old->st_gid) == 0;
      if (!kept_group && (old->st_mode & S_IRWXG) >> 3U != (old->st_mode & S_IRWXO)) {
        throw std::system_error(EPERM, std::generic_category(), "its group would change");
      }
      CopyFileAttributes(target, draft);
      RequireSuccess(fchmod(file.descriptor(), old->st_mode & ALLPERMS));
    }
    RequireSuccess(fsync(file.descriptor()));
    RequireSuccess(rename(draft.c_str(), target.c_str()));
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace

void ReplaceFile(const std::string& path, std::string_view text) {
  try {
    struct stat old {};
    if (lstat(path.c_str(), &old) != 0) {
      WriteAndRename(path, nullptr, text);
    } else if (stat(path.c_str(), &old) == 0 && S_ISREG(old.st_mode)) {
      // Renaming would get around a file's being read-only.
      RequireSuccess(access(path.c_str(), W_OK));
      WriteAndRename(std::filesystem::canonical(path), &old, text);
    } else {
      // A device, a pipe, or a link to a file that is not there yet.
      OutputFile(path, O_CREAT, kNewFileMode).Write(text);
    }
  } catch (const std::system_error& error) {
    throw Error(Format("cannot write `{}`: {}", path, error.what()));
  }
}

void UpdateFile(const std::string& path, const Revision& revision) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) {
    throw Error("it is not a regular file; say where to write with -o");
  }
  const Input present = Input::FromPath(path);
  // A file that is named twice has been fixed already.
  if (present.bytes() == revision.text()) return;
  if (!revision.IsOriginal(present.bytes())) throw Error("something else changed it meanwhile");
  ReplaceFile(path, revision.text());
}

}  // namespace hlocheck

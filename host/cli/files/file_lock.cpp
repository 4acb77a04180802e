#include "host/cli/files/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "core/support/error.h"
#include "core/support/format.h"

namespace hlocheck {

FileLock::FileLock(const std::string& path) {
  // Whoever held the lock may have put another file in its place.
  for (struct stat locked{}, named{};; close(descriptor_)) {
    descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    if (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0 || fstat(descriptor_, &locked) != 0) {
      const std::string cause = std::generic_category().message(errno);
      close(descriptor_);
      throw Error(Format("cannot write `{}`: {}", path, cause));
    }
    if (stat(path.c_str(), &named) == 0 && named.st_ino == locked.st_ino) return;
  }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace hlocheck

#include "host/cli/files/file_attributes.h"

#include <linux/limits.h>
#include <sys/xattr.h>

#include <set>
#include <system_error>

#include "host/support/words.h"

namespace hlocheck {
namespace {

void AddAttributeNames(const std::string& path, std::set<std::string>& names) {
  std::string list(XATTR_LIST_MAX, '\0');
  const ssize_t size = listxattr(path.c_str(), list.data(), list.size());
  if (size < 0 && errno != ENOTSUP) throw std::system_error(errno, std::generic_category());
  list.resize(std::max<ssize_t>(size, 0));
  for (const std::string_view name : Split(list, '\0')) {
    if (!name.empty()) names.emplace(name);
  }
}

}  // namespace

std::optional<std::string> ReadFileAttribute(const std::string& path, const char* name) {
  std::string value(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(path.c_str(), name, value.data(), value.size());
  return size < 0 ? std::nullopt : std::optional(value.substr(0, size));
}

void CopyFileAttributes(const std::string& from, const std::string& to) {
  // A new file may have some from its folder, or from a security module.
  std::set<std::string> names;
  AddAttributeNames(from, names);
  AddAttributeNames(to, names);
  for (const std::string& name : names) {
    const std::optional<std::string> value = ReadFileAttribute(from, name.c_str());
    if (value == ReadFileAttribute(to, name.c_str())) continue;
    if ((value ? setxattr(to.c_str(), name.c_str(), value->data(), value->size(), 0)
               : removexattr(to.c_str(), name.c_str())) != 0) {
      throw std::system_error(errno, std::generic_category(),
                              "its attribute `" + name + "` would be lost");
    }
  }
}

}  // namespace hlocheck

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/tools/graph/dot.h"

namespace hlocheck {

std::string RenderDot(std::string_view dot, const std::string& format) {
  // From a file, since Graphviz and hlocheck could wait for each other on two pipes.
  const std::unique_ptr<FILE, int (*)(FILE*)> source(std::tmpfile(), &std::fclose);
  const bool is_written = source != nullptr &&
                          std::fwrite(dot.data(), dot.size(), 1, source.get()) == 1 &&
                          std::fseek(source.get(), 0, SEEK_SET) == 0;
  FILE* drawing =
      is_written ? popen(Format("dot -T{} </dev/fd/{}", format, fileno(source.get())).c_str(), "r")
                 : nullptr;
  if (drawing == nullptr) {
    throw Error(Format("cannot run Graphviz: {}", std::generic_category().message(errno)));
  }
  std::string picture;
  for (int byte = std::getc(drawing); byte != EOF; byte = std::getc(drawing)) {
    picture.push_back(static_cast<char>(byte));
  }
  if (pclose(drawing) != 0) {
    throw Error(Format("a .{} file needs Graphviz's `dot`, which is missing or failed", format));
  }
  return picture;
}

}  // namespace hlocheck

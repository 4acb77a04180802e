#include <filesystem>
#include <vector>

#include "host/cli/program.h"

int main(int argc, char** argv) {
  std::error_code no_proc;
  return hlocheck::RunProgram({std::filesystem::read_symlink("/proc/self/exe", no_proc)},
                              std::vector<std::string>(argv + 1, argv + argc));
}

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/cli/commands/commands.h"
#include "host/cli/output.h"
#include "host/cli/process/exit_status.h"
#include "host/cli/process/installation.h"
#include "host/support/escape.h"
#include "host/support/words.h"
#include "host/tools/scaffold/templates.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

bool IsTakenByMeson(std::string_view name) {
  const std::vector<std::string_view> targets = Split(
      "all benchmark clean clean-ctlist clean-gcda clean-gcno coverage coverage-html coverage-text "
      "coverage-xml dist distcheck install phony reconfigure scan-build test uninstall",
      ' ');
  return name.starts_with("meson-") || std::ranges::count(targets, name) != 0;
}

void VetNewName(const std::string& name) {
  if (!IsDeclarableName(name)) {
    throw Error(
        Format("`{}` cannot name a plugin: use lower-case letters, digits and dashes, "
               "starting with a letter",
               name));
  }
  if (IsReservedName(name) || fs::exists(Format("{}/{}.so", BundledPluginFolder(), name))) {
    throw Error(Format("the name `{}` is taken by hlocheck's own rules", name));
  }
  if (IsTakenByMeson(name)) {
    throw Error(Format("the name `{0}` is taken by Meson; try `my-{0}`", name));
  }
}

std::string FillTemplate(std::string text, const std::string& name, const std::string& language) {
  const std::string program =
      Replaced(Replaced(TheInstallation().program, "\\", "\\\\"), "'", "\\'");
  text = Replaced(text, "{{name}}", name);
  text = Replaced(text, "{{language}}", language);
  text = Replaced(text, "{{standard}}", language == "c" ? "c11" : "c++20");
  return Replaced(text, "{{program}}", program);
}

int RunPluginNew(const Arguments& arguments) {
  if (arguments.operands.empty()) throw Error("name the plugin; see `hlocheck plugin new --help`");
  const std::string language = arguments.Value("lang", "cpp");
  fs::path folder = arguments.operands.front();
  if (!folder.has_filename()) folder = folder.parent_path();
  const std::string name = folder.filename();
  VetNewName(name);
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error(Format("`{}` already exists", folder.native()));
  }

  const bool is_python = language == "python";
  const std::string source = is_python ? name + ".py" : "plugin." + language;
  for (const auto& [path, text] : PluginTemplate()) {
    const bool is_source = path == (is_python ? "plugin.py" : source);
    if (!is_source && (path.starts_with("plugin.") || (is_python && !path.starts_with("tests/"))))
      continue;
    const fs::path file = folder / (is_source ? source : path);
    std::error_code failure;
    fs::create_directories(file.parent_path(), failure);
    std::ofstream stream(file);
    if (!(stream << FillTemplate(std::string(text), name, language) << std::flush)) {
      if (!failure) failure.assign(errno, std::generic_category());
      throw Error(Format("cannot write {}: {}", file.native(), failure.message()));
    }
  }
  Print(Format(
      "Wrote plugin `{0}`; its rule is in {1}/{2}. To test it:\n\n  cd {1} && {3}\n\n"
      "To use it, put `[plugins.{0}]` in a hlocheck.toml and give {4} `--plugin-dir {1}{5}`.\n",
      name, Printable(folder.native()), source,
      is_python ? "python -m hlocheck plugin test --every-rule --plugin-dir . tests"
                : "meson setup build && meson test -C build",
      is_python ? "`python -m hlocheck`" : "hlocheck", is_python ? "" : "/build"));
  return kExitClean;
}

}  // namespace

Command PluginNewCommand() {
  return {"new",
          "Write a plugin with one rule, one option and tests",
          &RunPluginNew,
          {Operand("NAME", "The plugin's name, and the folder to make")},
          {{"lang", "", "{c,cpp,python}", "The language to write it in"}}};
}

}  // namespace hlocheck

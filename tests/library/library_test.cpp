// libhlocheck, through its C API alone.
#include <doctest/doctest.h>
#include <hlocheck/hlocheck.h>

#include <array>
#include <atomic>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr std::string_view kWrong =
    "ENTRY e {\n  x = f32[4] parameter(0)\n  ROOT y = f32[5] abs(x)\n}\n";
constexpr std::string_view kDead =
    "ENTRY e {\n  x = f32[4] parameter(0)\n  dead = f32[4] abs(x)\n  ROOT y = f32[4] abs(x)\n}\n";

using Engine = std::unique_ptr<hlocheck_engine, decltype(&hlocheck_engine_free)>;
using File = std::unique_ptr<hlocheck_file, decltype(&hlocheck_file_free)>;
using Report = std::unique_ptr<hlocheck_report, decltype(&hlocheck_report_free)>;

hlocheck_string Text(std::string_view text) { return {text.data(), text.size()}; }
std::string Text(hlocheck_string text) { return {text.data, text.size}; }

Engine EngineWith(std::string_view setting, hlocheck_array plugins = {}) {
  const hlocheck_string folder = Text(HLOCHECK_BUILD_DIR "/plugins");
  const hlocheck_string settings = Text(setting);
  const hlocheck_engine_options options{.size = sizeof options,
                                        .plugin_folders = {&folder, 1, sizeof folder},
                                        .plugins = plugins,
                                        .settings = {&settings, 1, sizeof settings}};
  return {hlocheck_engine_new(&options), &hlocheck_engine_free};
}

File FileOf(std::string_view text) {
  return {hlocheck_file_new(Text(text), Text("m.hlo")), &hlocheck_file_free};
}

Report Check(const Engine& engine, std::string_view text) {
  return {hlocheck_engine_check(engine.get(), FileOf(text).get()), &hlocheck_report_free};
}

// Counts the modules that it sees, in the number that is its user data.
struct CountingPlugin {
  static const hlocheck_plugin* Entry(const hlocheck_host* /*host*/, void* user_data) {
    auto& self = *static_cast<CountingPlugin*>(user_data);
    self.check = {.scope = HLOCHECK_SCOPE_MODULE,
                  .run = [](const hlocheck_module*, hlocheck_id, const void* data,
                            void*) { ++static_cast<const CountingPlugin*>(data)->seen; },
                  .data = &self};
    self.plugin = {.size = sizeof self.plugin,
                   .needs_abi = HLOCHECK_ABI(1, 0),
                   .name = Text("counting"),
                   .rules = {&self.rule, 1, sizeof self.rule},
                   .checks = {&self.check, 1, sizeof self.check}};
    return &self.plugin;
  }

  hlocheck_rule rule{Text("rule"), HLOCHECK_SEVERITY_NOTE};
  hlocheck_check check{};
  hlocheck_plugin plugin{};
  mutable int seen = 0;
};

}  // namespace

TEST_CASE("a report outlives its file and its engine") {
  const Report report = Check(EngineWith("fail-on=error"), kWrong);
  hlocheck_report_finding finding{sizeof finding};
  REQUIRE(hlocheck_report_get(report.get(), 0, &finding) == 1);
  CHECK(Text(finding.rule) == "shape.result");
  CHECK(finding.line == 3);
  CHECK(hlocheck_report_get(report.get(), 1, &finding) == 0);
  CHECK(hlocheck_report_passed(report.get()) == 0);
  CHECK(std::string(hlocheck_report_render(report.get(), "concise", 0))
            .starts_with("m.hlo:3:12: error: abs"));
  CHECK(hlocheck_report_render(report.get(), "yaml", 0) == nullptr);
}

TEST_CASE("a finding is filled only as far as its size") {
  const Report report = Check(EngineWith("fail-on=error"), kWrong);
  hlocheck_report_finding finding{.size = offsetof(hlocheck_report_finding, line), .line = 77};
  hlocheck_report_get(report.get(), 0, &finding);
  CHECK(Text(finding.op) == "y");
  CHECK(finding.line == 77);
}

TEST_CASE("a failure has a reason, which names no flag") {
  CHECK(Check(EngineWith("plugins.nowhere.enabled=true"), kWrong) == nullptr);
  const std::string reason = hlocheck_last_error();
  CHECK(reason.find("there is no plugin `nowhere`") != std::string::npos);
  CHECK(reason.find("--") == std::string::npos);
  CHECK(hlocheck_engine_check(nullptr, nullptr) == nullptr);
  CHECK(hlocheck_engine_new(nullptr) == nullptr);
}

TEST_CASE("fix gives the new text, unless the module has errors") {
  const Engine engine = EngineWith("fail-on=error");
  const Report fixed(hlocheck_engine_fix(engine.get(), FileOf(kDead).get()), &hlocheck_report_free);
  CHECK(Text(hlocheck_report_fixed_text(fixed.get())) ==
        "ENTRY e {\n  x = f32[4] parameter(0)\n  ROOT y = f32[4] abs(x)\n}\n");
  const Report left(hlocheck_engine_fix(engine.get(), FileOf(kWrong).get()), &hlocheck_report_free);
  CHECK(hlocheck_report_fixed_text(left.get()).data == nullptr);
}

TEST_CASE("a file's module can be walked with no engine") {
  const File file = FileOf(kDead);
  const hlocheck_module* module = hlocheck_file_module(file.get(), 0);
  CHECK(module->ops.count == 3);
  CHECK(hlocheck_host_table()->users(module, 0).count == 2);
  CHECK(hlocheck_file_module(file.get(), 1) == nullptr);
}

TEST_CASE("a plugin in memory gets its user data") {
  CountingPlugin counting;
  const hlocheck_embedded_plugin plugin{Text("counting"), &CountingPlugin::Entry, &counting};
  const Engine engine = EngineWith("plugins.counting.enabled=true", {&plugin, 1, sizeof plugin});
  Check(engine, kDead);
  Check(engine, kDead);
  CHECK(counting.seen == 2);
}

TEST_CASE("two engines on four threads do not affect each other") {
  const std::array engines{EngineWith("fail-on=error"), EngineWith("severity.shape=warning")};
  std::atomic<int> wrong_answers = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (uint32_t i = 0; i < 4; ++i) {
      threads.emplace_back([&, i] {
        for (int round = 0; round < 50; ++round) {
          if (hlocheck_report_passed(Check(engines[i % 2], kWrong).get()) != i % 2) ++wrong_answers;
        }
      });
    }
  }
  CHECK(wrong_answers == 0);
}

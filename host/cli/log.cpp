#include "host/cli/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "host/cli/progress.h"
#include "host/support/escape.h"

namespace hlocheck {
namespace {

spdlog::level::level_enum least_logged = spdlog::level::warn;

void Log(spdlog::level::level_enum level, std::string_view message) {
  if (level < least_logged) return;
  // Made on first use, since most runs log nothing.
  static spdlog::logger logger = [] {
    spdlog::logger made("hlocheck", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%n: %l: %v", spdlog::pattern_time_type::utc);
    made.set_level(spdlog::level::trace);
    return made;
  }();
  Progress::Erase();
  logger.log(level, Printable(message));
}

}  // namespace

void SetLogVerbosity(int verbosity) {
  using namespace spdlog::level;
  least_logged = verbosity < 0 ? err : verbosity > 0 ? debug : warn;
}

void LogError(std::string_view message) { Log(spdlog::level::err, message); }
void LogWarning(std::string_view message) { Log(spdlog::level::warn, message); }
void LogDebug(std::string_view message) { Log(spdlog::level::debug, message); }

}  // namespace hlocheck

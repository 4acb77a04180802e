#include "host/engine/profile/resolver.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "core/support/error.h"
#include "core/support/format.h"
#include "host/engine/profile/planner.h"
#include "host/engine/profile/profile.h"
#include "host/support/words.h"

namespace hlocheck {
namespace {

namespace fs = std::filesystem;

// A value that is not TOML is a string, so that `fail-on=warning` needs no quotes.
TomlValue ParseAssignment(const std::string& assignment, const std::string& origin) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw Error(Format("{}: expected KEY=VALUE", origin));
  try {
    return ParseToml(assignment, origin, false);
  } catch (const Error&) {
    const std::string_view value = std::string_view(assignment).substr(equals + 1);
    if (value.find_first_of("[{\"'") == 0) throw;
    return ParseToml(assignment.substr(0, equals + 1) + TomlQuoted(value), origin, false);
  }
}

std::string TomlList(std::vector<std::string> items) {
  for (std::string& item : items) item = TomlQuoted(item);
  return Format("[{}]", Join(items, ", "));
}

Profile LoadProfile(const fs::path& file, const ProfileChoice& choice, const DebugLog& log) {
  const auto origin = [&](std::string_view name) { return choice.name_prefix + std::string(name); };
  Profile profile(log);
  profile.AddBundled("default", "");
  if (std::error_code unreadable; fs::is_other(choice.config, unreadable)) {
    profile.AddFileOrPipe(file, origin("config"));
  } else if (!file.empty()) {
    profile.AddFile(file, choice.config.empty() ? "the nearest profile" : origin("config"));
  }
  for (const std::string& name : choice.profiles) profile.AddBundled(name, origin("profile"));
  for (const std::string& assignment : choice.assignments) {
    profile.AddLayer(ParseAssignment(assignment, origin("set " + assignment)));
  }
  const auto set = [&](std::string_view key, const std::string& value) {
    profile.AddLayer(ParseToml(Format("{} = {}", key, value), origin(key), false));
  };
  if (!choice.select.empty()) set("select", TomlList(choice.select));
  if (!choice.ignore.empty()) set("ignore", TomlList(choice.ignore));
  if (!choice.fail_on.empty()) set("fail-on", TomlQuoted(choice.fail_on));
  return profile;
}

}  // namespace

// A profile, with a plan for each choice of its layers that some file has needed.
class ProfilePlans {
 public:
  ProfilePlans(Profile profile, PluginLoader& loader)
      : profile_(std::move(profile)), loader_(loader) {
    // A mistake in an override shows at once, not on the day that a file matches it.
    for (const Layer& tried : profile_.layers()) {
      if (tried.files.empty()) continue;
      PlanWhere([&](const Layer& layer) { return layer.files.empty() || &layer == &tried; });
    }
  }

  bool has_overrides() const {
    return std::ranges::any_of(profile_.layers(),
                               [](const Layer& layer) { return !layer.files.empty(); });
  }

  template <class Applies>
  const Plan& PlanWhere(Applies applies) {
    std::vector<const Layer*> chosen;
    for (const Layer& layer : profile_.layers()) {
      if (applies(layer)) chosen.push_back(&layer);
    }
    std::unique_ptr<Plan>& plan = plans_[chosen];
    if (plan == nullptr) {
      Settings settings;
      for (const Layer* layer : chosen) settings.Apply(layer->settings);
      plan = MakePlan(std::move(settings), loader_);
      plan->profile_files = profile_.files();
    }
    return *plan;
  }

  const Plan& PlanFor(const fs::path& path) {
    return PlanWhere([&](const Layer& layer) { return layer.AppliesTo(path); });
  }

 private:
  Profile profile_;
  PluginLoader& loader_;
  std::map<std::vector<const Layer*>, std::unique_ptr<Plan>> plans_;
};

class PlanResolver::Cache {
 public:
  Cache(ProfileChoice choice, DebugLog log) : choice_(std::move(choice)), log_(std::move(log)) {}

  ProfilePlans& ProfileFor(const fs::path& path, PluginLoader& loader) {
    fs::path file = choice_.config;
    if (file.empty() && !choice_.isolated) {
      std::error_code unreadable;
      file = NearestProfile(fs::is_directory(path, unreadable) ? path : path.parent_path());
    }
    auto found = profiles_.find(file);
    if (found == profiles_.end()) {
      found = profiles_.try_emplace(file, LoadProfile(file, choice_, log_), loader).first;
    }
    return found->second;
  }

 private:
  // Empty if there is none.
  const fs::path& NearestProfile(const fs::path& folder) {
    const auto [found, is_new] = nearest_.try_emplace(folder);
    if (!is_new) return found->second;
    const fs::path file = folder / "hlocheck.toml";
    // A broken link counts, so that it is an error and not a run with other settings.
    if (std::error_code unreadable; fs::exists(fs::symlink_status(file, unreadable))) {
      found->second = file;
    } else if (folder.has_relative_path()) {
      found->second = NearestProfile(folder.parent_path());
    }
    return found->second;
  }

  ProfileChoice choice_;
  DebugLog log_;
  std::map<fs::path, fs::path> nearest_;
  std::map<fs::path, ProfilePlans> profiles_;
};

PlanResolver::PlanResolver(ProfileChoice choice, PluginLoader& loader, DebugLog log)
    : loader_(loader), cache_(std::make_unique<Cache>(std::move(choice), std::move(log))) {}

PlanResolver::~PlanResolver() = default;

const Plan& PlanResolver::PlanFor(const std::string& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  return cache_->ProfileFor(whole, loader_).PlanFor(whole);
}

const Plan& PlanResolver::PlanForFile(const std::string& path) {
  const std::string_view folder(path.data(), path.size() - FileName(path).size());
  if (last_folders_plan_ != nullptr && folder == last_folder_) return *last_folders_plan_;
  const fs::path whole = fs::absolute(path).lexically_normal();
  ProfilePlans& profile = cache_->ProfileFor(whole, loader_);
  const Plan& plan = profile.PlanFor(whole);
  last_folder_ = folder;
  last_folders_plan_ = profile.has_overrides() ? nullptr : &plan;
  return plan;
}

}  // namespace hlocheck

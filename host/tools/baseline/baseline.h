// The findings that a project has accepted, so that only new ones are reported.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "host/engine/file_report.h"
#include "host/tools/baseline/baseline_file.h"

namespace hlocheck {

class Baseline {
 public:
  // Reads the file, which need not exist yet if it `will_be_saved`. Throws Error.
  Baseline(std::string path, bool will_be_saved);

  // Takes the accepted findings out of `report`, and counts them as suppressed.
  void Suppress(FileReport& report, const Plan& plan) const;

  // Likewise for all of its findings, which UpdatedText will accept in place of the file's earlier
  // ones.
  void Accept(FileReport& report, const Plan& plan);

  // The file's new text, which keeps what other runs have written to it meanwhile. Files that
  // were not checked keep their entries, except below `checked_paths`, where they must have been
  // removed. Throws Error.
  std::string UpdatedText(std::span<const std::string> checked_paths);

 private:
  BaselineContents Read(bool will_be_saved) const;
  std::string KeyOf(const std::string& path) const;

  std::string path_;
  std::filesystem::path working_folder_ = std::filesystem::current_path();
  std::filesystem::path folder_;
  BaselineContents stored_;
  BaselineContents fresh_;
  std::map<std::string, const Plan*> plans_;  // Of the files in `fresh_`.
};

}  // namespace hlocheck

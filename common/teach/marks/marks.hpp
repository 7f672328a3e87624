/// @file
/// The output folder of `grade`: the files that it publishes, and the verdicts and settings that it keeps for next
/// time.
#pragma once

#include <optional>

#include "support/output/json.hpp"
#include "teach/submissions/class_list.hpp"

namespace fftbook::teach {

/// Every file and folder that this makes is for its owner alone.
class Marks {
 public:
  /// @throws Error if a newer version of the workbook wrote them.
  explicit Marks(const Path& out);

  [[nodiscard]] const Path& folder() const { return out_; }

  /// What remember() was last given under that name, or null.
  [[nodiscard]] Json remembered(const std::string& name) const { return state_.value(name, Json()); }
  void remember(const std::string& name, const Json& value);

  /// grades.json as it was last published. Null if it never was, or cannot be read.
  [[nodiscard]] Json last_grades() const;
  [[nodiscard]] bool has_published() const { return state_.at("published").contains("grades.json"); }

  /// The last verdict on that student's chapter, with the `source` and the `edition` that it is for. Null if none.
  [[nodiscard]] Json stored(const std::string& id, const std::string& number) const;

  /// The verdict on the student's present file. With an `edition`, only if it was reached under that one.
  [[nodiscard]] std::optional<Json> find(const Student& student, const Chapter& chapter,
                                         const std::string& edition = "") const;
  void store(const Student& student, const Chapter& chapter, const std::string& edition, const Json& verdict) const;

  /// Writes a file in the output folder.
  void write(const Path& name, const std::string& contents) const;

  /// The same, but a file that is not as we last published it is first copied, and the copy's name is returned.
  std::optional<Path> publish(const std::string& name, const std::string& contents);

  /// Copies all that was published to a new folder under earlier/, which it returns. The feedback and the exported
  /// lines of anyone who is not in `list` are then removed.
  Path keep_earlier(const ClassList& list);

 private:
  void save() const;

  Path out_;
  Json state_;
};

}  // namespace fftbook::teach

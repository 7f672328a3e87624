/// @file
/// The output folder of `grade`: the files that it publishes, and the verdicts and settings that it keeps for next
/// time.
#pragma once

#include "support/output/json.hpp"
#include "teach/submissions/class_list.hpp"

namespace fftbook::teach {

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

  /// The last verdict on that student's chapter, with the `source` and the `edition` (the hash of the tests) that it is
  /// for. Null if none.
  [[nodiscard]] Json stored(const std::string& id, const std::string& number) const;

  /// The verdict on the student's present file, or null. With a `tests_hash`, only if those tests reached it.
  [[nodiscard]] Json find(const Student& student, const Chapter& chapter, const std::string& tests_hash) const;
  void store(const Student& student, const Chapter& chapter, const std::string& tests_hash, const Json& verdict) const;

  /// Writes a file in the output folder. If it was edited since it was last published, that copy is saved first.
  void publish(const std::string& name, const std::string& contents);

  /// Copies all that was published to a new folder under earlier/, which it returns. The feedback and the exported
  /// lines of anyone who is not in `list` are then removed.
  Path keep_earlier(const ClassList& list);

 private:
  Path out_;
  Json state_;
};

}  // namespace fftbook::teach

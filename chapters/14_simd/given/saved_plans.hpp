/// @file
/// Measured factorisations, kept in a file so that the next run need not measure again.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "14_simd/given/recipe.hpp"
#include "support/text.hpp"

namespace fftbook::ch14 {

/// One file can serve several machines, as in a home folder that a cluster shares. Each uses only its own
/// factorisations.
class SavedPlans {
 public:
  /// Reads `path`, if it exists. A file that cannot be used is ignored with a notice, and is never written to.
  explicit SavedPlans(std::string path);

  /// The factorisation that this machine measured for `n`. If only another has one, that is ignored with a notice.
  /// The library runs other code than this chapter does, so it keeps its own entries, each under a `purpose`. One that
  /// `serves` rejects is ignored with a notice.
  std::optional<Recipe> find(std::size_t n, const Hardware& hardware, const std::string& purpose = "",
                             const std::function<bool(const Recipe&)>& serves = {});

  void add(std::size_t n, const Hardware& hardware, const Recipe& recipe, const std::string& purpose = "");

  /// Writes the file in one move, if there is anything new. What others have saved to it in the meantime is kept.
  /// @throws Error if it cannot.
  void save();

  /// What was ignored, and why. Show them to the user.
  [[nodiscard]] const Strings& notices() const { return notices_; }

 private:
  struct Entry {
    std::string machine;  ///< The processor, and the width of the vectors in use.
    std::string precision;
    std::size_t n = 0;
    Recipe recipe;
    std::string purpose;  ///< Empty, but for the library's.

    bool operator==(const Entry& other) const = default;
  };

  static std::vector<Entry> parse(const std::string& text);

  /// Adds those of the file's entries that are new.
  void read();
  void notice(const std::string& text);

  std::string path_;
  std::vector<Entry> entries_;
  Strings notices_;
  bool is_usable_ = true;
  bool has_news_ = false;
};

}  // namespace fftbook::ch14

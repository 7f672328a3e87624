/// @file
/// Regular expressions over UTF-8, by ICU.
#pragma once

#include <unicode/regex.h>

#include <map>
#include <memory>
#include <string>

namespace fftbook::signals {

/// Letter case is ignored, and so is a blank in the pattern unless it is escaped. A Pattern holds its latest match, so
/// each thread needs its own.
class Pattern {
 public:
  explicit Pattern(const std::string& pattern) {
    // Compiling takes a thousand times as long as matching.
    thread_local std::map<std::string, std::unique_ptr<icu::RegexPattern>> compiled;
    auto& rules = compiled[pattern];
    if (!rules)
      rules.reset(icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(pattern),
                                             UREGEX_CASE_INSENSITIVE | UREGEX_COMMENTS, status_));
    matcher_.reset(rules->matcher(status_));
  }

  bool matches(std::string_view text) { return start(text).matches(status_) != 0; }
  bool find(std::string_view text) { return start(text).find() != 0; }
  bool find_next() { return matcher_->find() != 0; }

  /// A group of the match, which is empty if it took no part. Group 0 is the whole.
  std::string_view operator[](int group) {
    const int first = matcher_->start(group, status_);
    return first < 0 ? std::string_view() : text_.substr(first, matcher_->end(group, status_) - first);
  }

 private:
  icu::RegexMatcher& start(std::string_view text) {
    UText view = UTEXT_INITIALIZER;
    text_ = text;
    const icu::LocalUTextPointer opened(utext_openUTF8(&view, text.data(), std::ssize(text), &status_));
    return matcher_->reset(opened.getAlias());
  }

  UErrorCode status_ = U_ZERO_ERROR;
  std::unique_ptr<icu::RegexMatcher> matcher_;
  std::string_view text_;
};

}  // namespace fftbook::signals

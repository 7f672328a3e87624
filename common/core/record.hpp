/// @file
/// How a child process reports to `./fftbook`: lines of tab-separated fields on a file descriptor of their own, which
/// nothing that a student prints can disturb.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace fftbook {

/// The descriptor that run_process() opens for records.
inline constexpr int record_descriptor = 3;

/// A kind, such as "failure", followed by its fields.
using Record = Strings;

/// Writes one record at once, so that it outlives a crash. Send one of the kind "finished" only when all has passed.
void send_record(const Record& record);

/// A secret for one child, which starts each of its records with it. An exercise that writes to the descriptor does
/// not know it, and so is not heard.
std::string make_record_key();

/// The setting in a child's environment that gives it `key`. The child wipes it before any of its own code runs.
std::string key_setting(const std::string& key);

/// The complete records in `text` that carry `key`.
std::vector<Record> parse_records(std::string_view text, const std::string& key = "");

}  // namespace fftbook

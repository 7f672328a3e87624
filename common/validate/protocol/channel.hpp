/// @file
/// The one writer and the one reader of messages. They travel on a file descriptor of their own, which nothing that a
/// student prints can disturb.
#pragma once

#include <string_view>
#include <vector>

#include "validate/protocol/messages.hpp"

namespace fftbook::message {

/// Writes the message at once, so that it outlives a crash.
void send(Message message);

/// A secret for one child, which starts each of its messages with it. An exercise that writes to the descriptor does
/// not know it, and so is not heard.
std::string make_key();

/// The setting in a child's environment that gives it `key`. The child wipes it before any of its own code runs.
std::string key_setting(const std::string& key);

/// The complete messages in `text` that carry `key`.
std::vector<Message> read(std::string_view text, const std::string& key);

}  // namespace fftbook::message

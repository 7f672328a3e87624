// Messages arrive as they were sent, and only with the key.

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include "support/folder.hpp"
#include "support/process.hpp"
#include "validate/protocol/channel.hpp"

using namespace fftbook;

namespace {

/// What goes through the descriptor. This process was given no key.
std::string sent(const auto&... messages) {
  const Folder folder;
  const int saved = fcntl(message_descriptor, F_DUPFD, 100), file = creat(folder.path("sent").c_str(), 0600);
  dup2(file, message_descriptor);
  (message::send(messages), ...);
  close(file);
  close(message_descriptor);
  if (saved >= 0) dup2(saved, message_descriptor);
  return read_file(folder.path("sent"));
}

}  // namespace

TEST_CASE("a message keeps its type, its text and every bit of its numbers") {
  const std::string awkward = std::string("a\tb\n:1:") + '\0' + "é";
  const auto read = message::read(
      sent(message::Mismatch{3, 1UL << 40, awkward, {0.1, -1e-300}, {1.0 / 3, 0}}, message::InKernel{{"stage"}},
           Diagnosis{"", "A remark.", "", -1}, message::Timing{.peer = "fftw", .greatest_speedup = 1.5}),
      "");
  REQUIRE(read.size() == 4);
  const auto mismatch = read[0].as<message::Mismatch>().value();
  CHECK_FALSE(read[0].as<message::Peek>());
  CHECK(mismatch.index == 1UL << 40);
  CHECK(mismatch.where == awkward);
  CHECK(mismatch.value == Complex(0.1, -1e-300));
  CHECK(mismatch.expected == 1.0 / 3);
  CHECK(std::string(read[1].as<message::InKernel>().value().name.data()) == "stage");
  CHECK(read[2].as<Diagnosis>().value().line == -1);
  CHECK(read[3].as<message::Timing>().value().greatest_speedup == 1.5);
}

TEST_CASE("a pass needs the whole key, and any other message its first half") {
  const std::string pass = sent(message::Finished{}), note = sent(message::Note{"x"});
  CHECK(message::read("abcd" + pass + "noise ab" + note, "abcd").size() == 2);
  CHECK(message::read("ab" + pass + note, "abcd").empty());
  CHECK(message::read("ab" + note.substr(0, note.size() - 1), "abcd").empty());
}

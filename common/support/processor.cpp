#include "support/processor.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

namespace fftbook {
namespace {

std::string cpuinfo_field(const std::string& key) {
  for (const std::string& line : split_lines(read_file("/proc/cpuinfo"))) {
    const std::size_t colon = line.find(':');
    if (colon != std::string::npos && trim(line.substr(0, colon)) == key) return trim(line.substr(colon + 1));
  }
  return "";
}

}  // namespace

std::string processor_name() {
  const std::string name = cpuinfo_field("model name");
  return name.empty() ? "unknown processor" : name;
}

std::string processor_identity() {
  std::string identity = processor_name();
  // The first two are for x86, and the others for Arm.
  for (const std::string key : {"cpu family", "model", "CPU implementer", "CPU part"}) {
    if (const std::string value = cpuinfo_field(key); !value.empty())
      identity.append(", ").append(key + " ").append(value);
  }
  return identity;
}

}  // namespace fftbook

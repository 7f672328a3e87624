#include "support/process_tree.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <optional>

#include "core/error.hpp"
#include "support/files.hpp"

namespace fftbook {
namespace {

std::optional<ProcessUsage> read_usage(pid_t id) {
  std::string status;
  try {
    status = read_file("/proc/" + std::to_string(id) + "/stat");
  } catch (const Error&) {
    return std::nullopt;
  }
  // In proc(5)'s numbering, field 2 is the name. It may hold spaces, so counting starts after it, at 3.
  const std::size_t opening = status.find('(');
  const std::size_t closing = status.rfind(')');
  if (closing == std::string::npos) return std::nullopt;
  const Strings fields = split(status.substr(closing + 2), ' ');
  const auto field = [&](std::size_t number) { return std::strtoull(fields.at(number - 3).c_str(), nullptr, 10); };
  const auto ticks = static_cast<double>(field(14) + field(15) + field(16) + field(17));
  return ProcessUsage{.id = id,
                      .parent = static_cast<pid_t>(field(4)),
                      .name = status.substr(opening + 1, closing - opening - 1),
                      .cpu_seconds = ticks / static_cast<double>(sysconf(_SC_CLK_TCK)),
                      .resident_bytes = field(24) * sysconf(_SC_PAGESIZE),
                      .threads = field(20)};
}

}  // namespace

std::vector<ProcessUsage> process_tree(pid_t head) {
  // Many kernels are built without /proc/PID/task/TID/children, so every process has to be asked for its parent.
  std::vector<ProcessUsage> tree;
  std::multimap<pid_t, ProcessUsage> by_parent;
  DIR* processes = opendir("/proc");
  if (processes == nullptr) throw Error("/proc is not mounted, so no limit on time or memory can be kept");
  while (const dirent* entry = readdir(processes)) {
    const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    const std::optional<ProcessUsage> process = id > 0 ? read_usage(id) : std::nullopt;
    if (process && id == head) tree.push_back(*process);
    if (process && id != head) by_parent.emplace(process->parent, *process);
  }
  closedir(processes);
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const auto [first, last] = by_parent.equal_range(tree[i].id);
    for (auto child = first; child != last; ++child) tree.push_back(child->second);
  }
  return tree;
}

}  // namespace fftbook

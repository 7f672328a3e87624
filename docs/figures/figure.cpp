#include "figure.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "support/files.hpp"

namespace fftbook::figures {
namespace {

std::map<std::filesystem::path, std::function<std::string()>>& all_figures() {
  static std::map<std::filesystem::path, std::function<std::string()>> figures;
  return figures;
}

}  // namespace

Figure::Figure(const std::string& chapter, const std::string& name, const std::function<std::string()>& draw) {
  all_figures()[fmt::format("{}/figures/{}.svg", chapter, name)] = draw;
}

}  // namespace fftbook::figures

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: {} CHAPTERS_FOLDER\n", argv[0]);
    return 2;
  }
  for (const auto& [name, draw] : fftbook::figures::all_figures()) {
    const std::filesystem::path path = argv[1] / name;
    create_directories(path.parent_path());
    fftbook::write_file(path, draw());
  }
}

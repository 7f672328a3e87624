#include "saved_plans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/processor.hpp"

namespace fftbook::ch14 {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t schema = 1;

std::string machine_for(const Hardware& hardware) {
  return fmt::format("{}, {}-bit vectors", processor_identity(), 4 * hardware.lanes * hardware.number_bytes);
}

std::string precision_for(const Hardware& hardware) { return hardware.number_bytes == 8 ? "float" : "double"; }

const Json& field(const Json& object, const char* name) {
  if (!object.contains(name)) throw Error(fmt::format("\"{}\" is missing", name));
  return object[name];
}

std::size_t whole_number(const Json& value, const std::string& name, std::size_t most) {
  if (value.is_number_unsigned() && value >= 1 && value <= most) return value;
  throw Error(fmt::format("\"{}\" should be a whole number from 1 to {}", name, most));
}

Lengths radices_in(const Json& plan, const char* name) {
  const Json& list = field(plan, name);
  if (!list.is_array() || list.empty()) throw Error(fmt::format("\"{}\" should be a list of radices", name));
  Lengths radices;
  for (const Json& radix : list) {
    if (!radix.is_number_unsigned() || !(plan.contains("library") || Radices::has(radix))) {
      throw Error(fmt::format("\"{}\" holds a radix that has no code", name));
    }
    radices.push_back(radix);
  }
  return radices;
}

/// Whether it is for the length itself, or for one that Bluestein's algorithm would pad it to. The library has more
/// ways than those, and checks its own.
bool multiplies_out(const Recipe& recipe, std::size_t n, bool is_for_library) {
  double size = 1;  // In floating point, a damaged list cannot overflow.
  for (const Lengths* half : {&recipe.down, &recipe.across}) {
    for (const std::size_t radix : *half) size *= static_cast<double>(radix);
  }
  const auto length = static_cast<double>(n);
  if (is_for_library) return size <= 3 * length;
  return is_smooth(n) ? size == length : size >= 2 * length - 2 && size <= 3 * length;
}

}  // namespace

std::vector<SavedPlans::Entry> SavedPlans::parse(const std::string& text) {
  const Json file = Json::parse(text, nullptr, false);
  if (!file.is_object()) throw Error("it is damaged, or is not a file of plans");
  if (whole_number(field(file, "schema"), "schema", 1'000'000) > schema) {
    throw Error("a newer version of the workbook wrote it");
  }
  if (!field(file, "plans").is_array()) throw Error("\"plans\" should be a list");

  std::vector<Entry> entries;
  for (const Json& plan : file["plans"]) {
    const Json &machine = field(plan, "machine"), &precision = field(plan, "precision"),
               &detour = field(plan, "detour");
    if (!machine.is_string()) throw Error("\"machine\" should be text");
    if (precision != "float" && precision != "double") throw Error("\"precision\" should be float or double");
    if (!detour.is_boolean()) throw Error("\"detour\" should be true or false");
    const std::size_t n = whole_number(field(plan, "n"), "n", std::size_t{1} << 40);
    const bool is_for_library = plan.contains("library");
    const Json purpose = is_for_library ? plan["library"] : Json("");
    if (!purpose.is_string() || (is_for_library && purpose.get<std::string>().empty()))
      throw Error("\"library\" should be text");
    const Recipe recipe{radices_in(plan, "down"), radices_in(plan, "across"),
                        whole_number(field(plan, "tile"), "tile", 1024), detour};
    if (!multiplies_out(recipe, n, is_for_library)) {
      throw Error(fmt::format("the radices for N = {} do not multiply to its length", n));
    }
    entries.push_back({machine, precision, n, recipe, purpose});
  }
  return entries;
}

SavedPlans::SavedPlans(std::string path) : path_(std::move(path)) { read(); }

void SavedPlans::read() {
  std::error_code absent;
  if (!std::filesystem::exists(path_, absent)) return;
  try {
    const std::string text = read_file(path_);
    if (text.empty()) return;
    for (const Entry& entry : parse(text)) {
      if (std::ranges::count(entries_, entry) == 0) entries_.push_back(entry);
    }
  } catch (const Error& error) {
    is_usable_ = false;
    notice(fmt::format("{} is ignored: {}. It is left as it is, so no plans will be saved until you remove it.", path_,
                       error.what()));
  }
}

void SavedPlans::notice(const std::string& text) {
  if (std::ranges::count(notices_, text) == 0) notices_.push_back(text);
}

std::optional<Recipe> SavedPlans::find(std::size_t n, const Hardware& hardware, const std::string& purpose,
                                       const std::function<bool(const Recipe&)>& serves) {
  std::string why_not;
  for (const Entry& entry : entries_) {
    if (entry.n != n || entry.precision != precision_for(hardware) || entry.purpose != purpose) continue;
    if (entry.machine != machine_for(hardware)) {
      const bool is_here = entry.machine.starts_with(processor_identity() + ", ");
      why_not = fmt::format("plans {}, {}. They are", is_here ? "for another width of vector" : "from another machine",
                            Json(entry.machine).dump());
    } else if (!serves || serves(entry.recipe)) {
      return entry.recipe;
    } else {
      why_not = fmt::format("a plan for N = {} whose radices the library cannot use for that length. It is", n);
    }
  }
  if (!why_not.empty()) notice(fmt::format("{} has {} ignored, and kept.", path_, why_not));
  return std::nullopt;
}

void SavedPlans::add(std::size_t n, const Hardware& hardware, const Recipe& recipe, const std::string& purpose) {
  entries_.push_back({machine_for(hardware), precision_for(hardware), n, recipe, purpose});
  has_news_ = true;
}

void SavedPlans::save() {
  if (is_usable_ && has_news_) read();  // Another program may have saved in the meantime.
  if (!is_usable_ || !has_news_) return;
  Strings lines;
  for (const auto& [machine, precision, n, recipe, purpose] : entries_) {
    Json plan{{"machine", machine},     {"precision", precision},  {"n", n},
              {"down", recipe.down},    {"across", recipe.across}, {"tile", recipe.tile},
              {"detour", recipe.detour}};
    if (!purpose.empty()) plan["library"] = purpose;
    lines.push_back("  " + plan.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  write_file(path_, fmt::format("{{\"schema\": {}, \"plans\": [\n{}\n]}}\n", schema, join(lines, ",\n")));
  has_news_ = false;
}

}  // namespace fftbook::ch14

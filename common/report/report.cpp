#include "report/report.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/output/table.hpp"

namespace fftbook {
namespace {

using Json = nlohmann::ordered_json;

Json as_json(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell.value)) return *text;
  if (const auto* number = std::get_if<double>(&cell.value)) return *number;
  if (const auto* whole = std::get_if<long long>(&cell.value)) return *whole;
  return nullptr;
}

std::string as_text(const Cell& cell, Show show) {
  if (const auto* text = std::get_if<std::string>(&cell.value)) return *text;
  if (const auto* whole = std::get_if<long long>(&cell.value)) return std::to_string(*whole);
  const auto* number = std::get_if<double>(&cell.value);
  if (number == nullptr) return "";
  switch (show) {
    case Show::rounded:
      return format_number(*number);
    case Show::seconds:
      return format_seconds(*number);
    case Show::times:
      return format_number(*number) + "×";
    case Show::error:
      return format_error(*number);
    case Show::percent:
      return fmt::format("{:.0f}%", 100 * *number);
    default:
      return fmt::format("{:.6g}", *number);
  }
}

}  // namespace

Cell::Cell(std::complex<double> number) : value(format_complex(number.real(), number.imag())) {}

struct Report::Document {
  Json fields = {{"schema", 1}};
};

Report::Report(bool json) : document_(std::make_unique<Document>()), json_(json) {}

Report::~Report() = default;

void Report::heading(const std::string& text) {
  if (!json_) fmt::print("{}{}\n", has_printed_ ? "\n" : "", text);
  has_printed_ = true;
}

void Report::say(const std::string& text) {
  if (json_) return;
  fmt::print("{}", indent(wrap(text, 98), "  "));
  std::fflush(stdout);
  has_printed_ = true;
}

void Report::warn(const std::string& text) {
  std::fflush(stdout);
  fmt::print(stderr, "warning: {}\n", text);
  document_->fields["warnings"].push_back(text);
}

void Report::field(const std::string& key, const Cell& value) { document_->fields[key] = as_json(value); }

void Report::table(const Table& table) {
  Json objects = Json::array();
  std::vector<Strings> lines(1);
  for (const Column& column : table.columns) {
    if (!column.title.empty()) lines[0].push_back(column.title);
  }
  for (const std::vector<Cell>& row : table.rows) {
    Json object;
    lines.emplace_back();
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
      object[table.columns[c].key] = as_json(row.at(c));
      if (!table.columns[c].title.empty()) lines.back().push_back(as_text(row[c], table.columns[c].show));
    }
    objects.push_back(object);
  }
  document_->fields[table.key] = objects;
  if (!lines[0].empty()) say(format_table(lines));
}

void Report::validate(const std::string& what, double error, double limit) {
  if (error < limit) {
    document_->fields["error"] = std::max(error, document_->fields.value("error", 0.0));
    return;
  }
  throw WrongResult{fmt::format("{} is wrong: its error is {}, and the most allowed is {}.", what, format_error(error),
                                format_error(limit))};
}

void Report::finish(const std::string& plot_path) {
  if (!plot_path.empty()) {
    if (charts_.empty()) throw Error("this run has nothing to plot");
    write_file(plot_path, render_charts(charts_, chart_format(plot_path)));
    if (!json_) fmt::print("\nWrote {}\n", plot_path);
  }
  if (json_) fmt::print("{}\n", document_->fields.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace fftbook

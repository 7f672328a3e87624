/// @file
/// What a chapter's program has to say, told once and shown as text, as JSON or as a plot.
#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "reference/signal.hpp"
#include "report/chart.hpp"

namespace fftbook {

/// How a number is shown as text. JSON always has the plain number.
enum class Show {
  plain,    ///< Whole numbers in full, others to six significant figures.
  rounded,  ///< Three significant figures.
  seconds,  ///< "1.52 ms"
  times,    ///< "4.02×"
  error,    ///< "2.1e-16"
  percent   ///< A share between 0 and 1, as "23%".
};

/// A number, some text, or nothing: `{}`.
struct Cell {
  Cell() = default;
  Cell(const char* text) : value(std::string(text)) {}
  Cell(const std::string& text) : value(text) {}
  Cell(double number) : value(number) {}
  Cell(std::complex<double> number);  ///< As text, to two decimal places.
  template <typename Whole, typename = std::enable_if_t<std::is_integral_v<Whole>>>
  Cell(Whole number) : value(static_cast<long long>(number)) {}

  std::variant<std::monostate, std::string, double, long long> value;
};

struct Column {
  std::string key;    ///< In JSON.
  std::string title;  ///< In text. A column with none is only in the JSON.
  Show show = Show::plain;
};

struct Table {
  std::string key;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;

  void add(const std::vector<Cell>& row) { rows.push_back(row); }
};

/// Text is printed as it comes. With `--json` it is left out, and the data is printed at the end as one document.
class Report {
 public:
  explicit Report(bool json);
  ~Report();

  /// Starts a new part of the text.
  void heading(const std::string& text);

  /// A paragraph, wrapped to fit. Lines that start with a space are left as they are. Text only.
  void say(const std::string& text);

  /// Goes to standard error, and to `warnings` in the JSON.
  void warn(const std::string& text);

  /// A top-level field. JSON only.
  void field(const std::string& key, const Cell& value);

  /// In JSON, a list with one object for each row.
  void table(const Table& table);

  /// Drawn when the program is given `--plot`.
  void chart(const Chart& chart) { charts_.push_back(chart); }

  /// Stops the program with status 1 unless `error` is under `limit`: a wrong result is not worth timing or showing.
  void validate(const std::string& what, double error, double limit);

  /// The same, for the relative error of a result in that precision.
  void validate(const std::string& what, double error, Precision precision = Precision::float64) {
    validate(what, error, tolerance(precision));
  }

  /// Prints the JSON, and draws the charts unless `plot_path` is empty.
  void finish(const std::string& plot_path);

 private:
  struct Document;
  std::unique_ptr<Document> document_;
  std::vector<Chart> charts_;
  bool json_;
  bool has_printed_ = false;
};

/// Thrown by Report::validate().
struct WrongResult {
  std::string message;
};

}  // namespace fftbook

// The edits that `why` tries, and the file that holds them.

#include "why/edits/edits.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "support/files.hpp"
#include "why/edits/schemata.hpp"

using namespace fftbook;
using namespace fftbook::why;

namespace {

Edits edits_of(const Tokens& tokens, const std::string& source) { return find_edits(tokens, Vocabulary({source})); }

/// Whether one edit turns `source` into a file that has `mended`, spaces apart.
bool can_mend(const std::string& source, const std::string& mended) {
  const Tokens tokens(source);
  return std::ranges::any_of(edits_of(tokens, source).edits, [&](const Edit& edit) {
    const std::string text = text_of(tokens, 0, edit.first) + edit.text + text_of(tokens, edit.last, tokens.size());
    return contains(replace_all(text, " ", ""), replace_all(mended, " ", ""));
  });
}

std::string schemata_of(const std::string& source) {
  const Tokens tokens(source);
  const Edits edits = edits_of(tokens, source);
  std::set<std::size_t> all;
  for (std::size_t i = 0; i < edits.edits.size(); ++i) all.insert(i);
  return Schemata(tokens, edits, all, {}).write();
}

}  // namespace

TEST_CASE("slips of wiring are each one edit from their repair") {
  CHECK(can_mend("void f(float* in, float* out) { out[0] = out[1]; }", "out[0] = in[1]"));
  CHECK(can_mend("void f(int a, int b) { g(b, a); }", "g(a, b)"));
  CHECK(can_mend("int f(int j, int n) { return j * j % 2 * n; }", "j * j % (2 * n)"));
  CHECK(can_mend("void f(int n) { if (n % 2 == 0) n /= 2; }", "while (n % 2 == 0)"));
  CHECK(can_mend("void f(T x) { second(x); first(x); }", "first(x); second(x);"));
  CHECK(can_mend("void f(V v) { for (auto x : v) x /= 2; }", "auto& x"));
  CHECK(can_mend("void f(int total) { total += 1; }", "int& total"));
  CHECK(can_mend("struct R { L incoming, outgoing; }; void f(R r) { send(r.incoming); }", "send(r.outgoing)"));
  CHECK(can_mend("struct R { [[nodiscard]] R reversed() const; }; void f(R r) { send(r); }", "send(r.reversed())"));
  CHECK(can_mend("__global__ void k(float* s) { s[0] = 1; s[1] = s[2]; }", "1; __syncthreads(); s[1]"));
  CHECK(can_mend("void f() { k<<<256, n>>>(x); }", "k<<<n, 256>>>"));
  CHECK(can_mend("void f(int k) { L::template each<R::radix>([&](int b) { g(b + k); }); }", "g(b - k)"));
  CHECK(can_mend("void f() { while (B* const b = take()) use(b, 1 + 2); }", "1 - 2"));
}

TEST_CASE("comments and directives are never edited") {
  CHECK_FALSE(can_mend("void f(int a) { g(a); /* a + 1 */ }", "a - 1"));
  CHECK_FALSE(can_mend("#define H a + 1\nvoid f(int a) { g(a); }", "a - 1"));
}

TEST_CASE("the loops that OpenMP shares out keep their form") {
  const std::string loops =
      "#pragma omp parallel for collapse(2)\nfor (int i = 0; i < n; ++i) { for (int j = 0; j < n; ++j) {";
  CHECK(contains(schemata_of("void f(int n) {\n" + loops + " g(i, j); } } }"), loops));
}

TEST_CASE("a refused edit is dropped, but not those that a syntax error drags down with it") {
  const std::string source = "void f(int a, int b) { g(a - b); }";
  const Tokens tokens(source);
  const Edits edits = edits_of(tokens, source);
  std::set<std::size_t> chosen;
  for (std::size_t i = 0; i < edits.edits.size(); ++i) {
    if (edits.edits[i].text == "a + b" || edits.edits[i].text == "b - a") chosen.insert(i);
  }
  Schemata schemata(tokens, edits, chosen, {});
  const Strings lines = split_lines(schemata.write());
  const auto error_at = [&](const std::string& code, const std::string& words) {
    const auto line = std::ranges::find_if(lines, [&](const std::string& each) { return contains(each, code); });
    return "f.cpp:" + std::to_string(line - lines.begin() + 1) + ":3: error: " + words + "\n";
  };
  REQUIRE(chosen.size() == 2);
  CHECK_FALSE(schemata.drop_refused("other.hpp:3:1: error: unrelated\n", "f.cpp"));
  CHECK(schemata.drop_refused(error_at("a + b", "expected ';'") + error_at("b - a", "no match"), "f.cpp"));
  REQUIRE(schemata.edits().size() == 1);
  CHECK(edits.edits[*schemata.edits().begin()].text == "b - a");
}

TEST_CASE("a file that is cut short, or nested absurdly deep, is read without harm") {
  const Path solution = FFTBOOK_ROOT "/solutions/08_shared_memory/shared_memory.cu";
  const std::string source =
      read_file(exists(solution) ? solution : FFTBOOK_ROOT "/chapters/08_shared_memory/shared_memory.cu");
  for (std::size_t length = 0; length < source.size(); length += source.size() / 7)
    CHECK(schemata_of(source.substr(0, length)).size() >= length);
  const std::string deep = "int f(int a) { return " + std::string(4000, '(') + "a" + std::string(4000, ')') + "; }";
  CHECK(contains(schemata_of(deep), std::string(4000, '(')));
}

// The part of the Parser that reads expressions.

#include <algorithm>
#include <cctype>
#include <utility>

#include "why/source/syntax.hpp"

namespace fftbook::why {
namespace {

constexpr int assignment_precedence = 1;

bool starts_with_digit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

}  // namespace

int precedence_of(std::string_view binary_operator) {
  constexpr std::string_view levels[] = {
      ",",    "= += -= *= /= %= <<= >>= &= |= ^= ?", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -",
      "* / %"};
  const auto* level = std::ranges::find_if(levels, [&](auto words) { return among(binary_operator, words); });
  return level == std::end(levels) ? -1 : static_cast<int>(level - levels);
}

std::string text_of(const Tokens& tokens, int first, int last) {
  std::string text;
  int directive = 0;
  for (int i = first; i < last; ++i) {
    if (std::exchange(directive, tokens[i].directive) != tokens[i].directive) {
      text += '\n';
    } else if (i > first && !tokens[i].space.empty()) {
      text += ' ';
    }
    text += tokens[i].text;
  }
  return directive != 0 ? text + '\n' : text;
}

Node Parser::finish(Node node) const {
  node.last = at_;
  return node;
}

bool Parser::accept(std::string_view text) {
  if (next() != text) return false;
  ++at_;
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) throw Unreadable();
}

std::string Parser::binary_operator() const {
  std::string longest;
  std::string spelling;
  for (int i = at_; i < std::min(at_ + 3, end_) && (i == at_ || tokens_[i].space.empty()); ++i) {
    spelling += tokens_[i].text;
    if (precedence_of(spelling) >= 0) longest = spelling;
  }
  return longest;
}

Node Parser::expression(int least_precedence) {
  Node left = unary();
  // A long chain makes a deep tree, which the editors walk by recursion.
  for (int operators = 0; operators < 100; ++operators) {
    const std::string word = binary_operator();
    const int precedence = precedence_of(word);
    if (precedence < least_precedence) return left;
    Node node{word == "?" ? Kind::conditional : Kind::binary, left.first, 0, at_, word};
    node.parts.push_back(std::move(left));
    at_ += static_cast<int>(word.size());
    if (word == "?") {
      node.parts.push_back(expression());
      expect(":");
    }
    node.parts.push_back(expression(precedence == assignment_precedence ? precedence : precedence + 1));
    left = finish(std::move(node));
  }
  throw Unreadable();
}

Node Parser::unary() {
  if (++depth_ > 100) throw Unreadable();
  Node node = start(Kind::prefix);
  const int close = tokens_.partner(at_);
  const bool is_cast = next() == "(" && !variables_.contains(std::string(tokens_[close - 1].text)) &&
                       (tokens_[close + 1].is_name() || starts_with_digit(tokens_[close + 1].text) ||
                        (tokens_.is(close + 1, "(") && (among(tokens_[close - 1].text, whole_types) ||
                                                        among(tokens_[close - 1].text, fractional_types))) ||
                        tokens_.is(close - 1, "*"));
  if (is_cast) {
    node.word = "";
    at_ = close + 1;
  } else if (tokens_.spells(at_, "++") || tokens_.spells(at_, "--")) {
    node.word += node.word;
    at_ += 2;
  } else if (among(next(), "- + ! ~ * &")) {
    ++at_;
  }
  if (at_ > node.first) {
    node.parts.push_back(unary());
  } else {
    node = postfix(primary());
  }
  --depth_;
  return finish(std::move(node));
}

Node Parser::postfix(Node operand) {
  for (int suffixes = 0; suffixes < 100; ++suffixes) {
    Node node = start(Kind::call);
    node.first = operand.first;
    node.parts.push_back(operand);
    if (next() == "(" || (next() == "{" && operand.kind == Kind::name)) {
      node = with_elements(std::move(node));
    } else if (next() == "[") {
      node.kind = Kind::index;
      node = with_elements(std::move(node));
    } else if (accept(".") || accept("->")) {
      accept("template");
      const Node member = name();
      node = {Kind::member, node.first, 0, member.mark, member.word, node.parts};
    } else if (tokens_.spells(at_, "++") || tokens_.spells(at_, "--")) {
      node.kind = Kind::postfix;
      node.word += node.word;
      at_ += 2;
    } else if (tokens_.opens_launch(at_)) {
      int end = at_ += 3;
      while (end < tokens_.size() && text_of(tokens_, end, end + 4) != ">>>(") ++end;
      node.kind = Kind::launch;
      read_elements(node, end);
      at_ += 3;
    } else {
      return operand;
    }
    operand = finish(std::move(node));
  }
  throw Unreadable();
}

void Parser::read_elements(Node& node, int end) {
  const int outer_end = std::exchange(end_, end);
  while (at_ < end) {
    if (next() == "." && tokens_.is(at_ + 2, "=")) at_ += 3;
    node.parts.push_back(expression(assignment_precedence));
    if (at_ < end) expect(",");
  }
  end_ = outer_end;
  if (at_ != end) throw Unreadable();
}

Node Parser::with_elements(Node node) {
  const int close = tokens_.partner(at_++);
  read_elements(node, close);
  ++at_;
  return finish(std::move(node));
}

Node Parser::primary() {
  if (tokens_[at_].directive != 0 || among(next(), "new delete throw const")) throw Unreadable();
  if (next() == "{") return with_elements(start(Kind::list));
  if (next() == "[") return lambda();
  if (tokens_[at_].is_name() || next() == "::") return name();
  Node node = start(Kind::literal);
  if (accept("(")) {
    node.kind = Kind::brackets;
    node.parts.push_back(expression());
    expect(")");
    return finish(std::move(node));
  }
  // The tokens of .5 and of 1e-9 come apart.
  accept(".");
  const std::string_view text = next();
  if (!starts_with_digit(text) && !text.ends_with('"') && !text.ends_with('\'')) throw Unreadable();
  const bool has_exponent = !text.starts_with("0x") && (text.ends_with('e') || text.ends_with('E'));
  at_ += has_exponent ? 3 : 1;
  return finish(std::move(node));
}

bool Parser::opens_template_arguments(int index) const {
  const int past = tokens_.past_angles(index);
  if (past == index || past > end_ || tokens_.opens_launch(index)) return false;
  if (variables_.contains(std::string(tokens_[index - 1].text)) && !among(tokens_[index - 2].text, ". -> ::"))
    return false;
  for (int i = index; i < past; ++i) {
    if (tokens_.spells(i, "&&") || tokens_.spells(i, "||") || tokens_.is(i, "?")) return false;
  }
  return true;
}

Node Parser::name() {
  Node node = start(Kind::name);
  accept("typename");
  accept("::");
  do {
    accept("template");
    if (!tokens_[at_].is_name()) throw Unreadable();
    node.mark = at_;
    node.word = tokens_[at_++].text;
    if (among(node.word, "sizeof decltype") && next() == "(") at_ = tokens_.partner(at_) + 1;
    if (!opens_template_arguments(at_)) continue;
    const int past = tokens_.past_angles(at_), outer_end = end_, outer_depth = depth_;
    ++at_;
    try {
      read_elements(node, past - 1);
    } catch (const Unreadable&) {
      node.parts.clear();  // A type, such as `const float*`.
      end_ = outer_end;
      depth_ = outer_depth;
    }
    at_ = past;
  } while (accept("::"));
  return finish(std::move(node));
}

Node Parser::lambda() {
  Node node = start(Kind::lambda);
  at_ = tokens_.partner(at_) + 1;
  for (; next() != "{"; at_ = std::max(at_, tokens_.partner(at_)) + 1) {
    if (at_ >= end_ || next() == ";") throw Unreadable();
    if (next() == "(" && node.mark == node.first) node.mark = at_;
  }
  for (int i = node.mark; i < at_; ++i) {
    if (among(tokens_[i + 1].text, ", )")) variables_.emplace(tokens_[i].text);
  }
  node.parts.push_back(block());
  return finish(std::move(node));
}

}  // namespace fftbook::why

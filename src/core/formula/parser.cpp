#include "core/formula/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "brazier/error.h"
#include "core/grid/portable_math.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

using kernels::Operation;

constexpr int max_nesting = 64;
constexpr std::size_t max_characters = 2000;

struct Function {
  std::string_view name;
  Operation operation;
  std::size_t arguments;
};

constexpr std::array<Function, 9> functions{{{"abs", Operation::abs, 1},
                                             {"min", Operation::min, 2},
                                             {"max", Operation::max, 2},
                                             {"sqrt", Operation::sqrt, 1},
                                             {"clamp", Operation::clamp, 3},
                                             {"mix", Operation::mix, 3},
                                             {"smoothstep", Operation::smoothstep, 3},
                                             {"sin", Operation::sin, 1},
                                             {"cos", Operation::cos, 1}}};

/// In the order of Input.
constexpr std::array<std::string_view, 8> inputs{"noise", "ramp", "ridge", "x", "y", "t", "fuel", "plume"};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || letter == '_'; }

/// Recursive descent. Each rule returns the index of its term.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_{lower_case(text)} {}

  Formula parse() {
    sum();
    if (peek() != '\0') fail_expecting("an operator");
    if (text_.size() > max_characters) fail_too_long();
    return formula_;
  }

 private:
  int sum() {
    int left = product();
    while (peek() == '+' || peek() == '-') {
      const Operation operation = text_[at_++] == '+' ? Operation::add : Operation::subtract;
      left = add(operation, {left, product()});
    }
    return left;
  }

  int product() {
    int left = signed_power();
    while (peek() == '*' || peek() == '/') {
      const Operation operation = text_[at_++] == '*' ? Operation::multiply : Operation::divide;
      left = add(operation, {left, signed_power()});
    }
    return left;
  }

  /// Every way of nesting passes through here.
  int signed_power() {
    if (depth_++ > max_nesting) fail(at_, fmt::format("the nesting is deeper than the limit of {}", max_nesting));
    if (at_ > max_characters) fail_too_long();
    int term = 0;
    if (take('-')) {
      term = add(Operation::subtract, {add_number(0), signed_power()});
    } else if (take('+')) {
      term = signed_power();
    } else {
      term = operand();
      if (take('^')) term = add_power(term, signed_power());
    }
    --depth_;
    return term;
  }

  int operand() {
    if (is_digit(peek()) || peek() == '.') return number();
    if (is_letter(peek())) return named();
    if (!take('(')) fail_expecting("a number, a name or \"(\"");
    const int inside = sum();
    if (!take(')')) fail_expecting("\")\"");
    return inside;
  }

  int number() {
    const std::size_t start = at_;
    double value = digits(0);
    double exponent = 0;
    if (text_[at_] == '.') {
      const std::size_t decimals_start = ++at_;
      value = digits(value);
      exponent = -static_cast<double>(at_ - decimals_start);
      if (at_ == start + 1) fail_expecting("a digit");
    }
    if (text_[at_] == 'e') {
      const bool negative = text_[++at_] == '-';
      if (negative || text_[at_] == '+') ++at_;
      if (!is_digit(text_[at_])) fail_expecting("an exponent");
      exponent += negative ? -digits(0) : digits(0);
    }
    value *= power(10, std::clamp(exponent, -400.0, 400.0));
    if (!(value <= FLT_MAX)) fail(start, "the number is too large");
    return add_number(value);
  }

  double digits(double value) {
    while (is_digit(text_[at_])) value = value * 10 + (text_[at_++] - '0');
    return value;
  }

  int named() {
    const std::size_t start = at_;
    while (is_letter(text_[at_]) || is_digit(text_[at_])) ++at_;
    const std::string_view name = std::string_view{text_}.substr(start, at_ - start);
    if (name == "pi") return add_number(pi);
    if (const auto* input = std::find(inputs.begin(), inputs.end(), name); input != inputs.end()) {
      return add({.kind = Term::Kind::input, .input = static_cast<Input>(input - inputs.begin())});
    }
    for (const Function& function : functions) {
      if (function.name == name) return call(function, start);
    }
    std::vector<std::string_view> known = names_of(functions);
    known.insert(known.begin(), inputs.begin(), inputs.end());
    const std::string all = "expected " + one_of({known.begin(), known.end()});
    fail(start, fmt::format("unknown name {}; {}", in_quotes(name), guess_or(name, known, all)));
  }

  int call(const Function& function, std::size_t start) {
    if (!take('(')) fail_expecting("\"(\"");
    std::vector<int> arguments{sum()};
    while (take(',')) arguments.push_back(sum());
    if (!take(')')) fail_expecting(R"x("," or ")")x");
    if (arguments.size() != function.arguments) {
      fail(start, fmt::format("{} takes {} in its brackets, but has {}", function.name,
                              function.arguments == 1 ? "1 value" : fmt::format("{} values", function.arguments),
                              arguments.size()));
    }
    return add(function.operation, arguments);
  }

  /// Squares and cubes are common, and far cheaper as products.
  int add_power(int base, int exponent) {
    const Term& term = formula_[exponent];
    const float times = term.kind == Term::Kind::number ? term.number : 0;
    if (times != 2 && times != 3) return add(Operation::power, {base, exponent});
    const int square = add(Operation::multiply, {base, base});
    return times == 2 ? square : add(Operation::multiply, {square, base});
  }

  int add_number(double value) { return add({.number = static_cast<float>(value)}); }

  int add(Operation operation, std::vector<int> operands) {
    operands.resize(3, int{operands[0]});
    return add(
        {.kind = Term::Kind::operation, .operation = operation, .operands = {operands[0], operands[1], operands[2]}});
  }

  int add(const Term& term) {
    formula_.push_back(term);
    return static_cast<int>(formula_.size()) - 1;
  }

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return text_[at_];
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail_expecting(std::string_view expected) const {
    const std::string found = at_ < text_.size() ? in_quotes(text_.substr(at_)) : "the end";
    fail(at_, fmt::format("expected {}, but found {}", expected, found));
  }

  [[noreturn]] static void fail_too_long() {
    fail(max_characters, fmt::format("the formula is longer than the limit of {} characters", max_characters));
  }

  [[noreturn]] static void fail(std::size_t at, std::string_view problem) {
    throw Error{fmt::format("column {}: {}", at + 1, problem)};
  }

  std::string text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  Formula formula_;
};

}  // namespace

Formula parse_formula(std::string_view text) { return Parser{text}.parse(); }

bool uses(const Formula& formula, Input input) {
  return std::any_of(formula.begin(), formula.end(),
                     [&](const Term& term) { return term.kind == Term::Kind::input && term.input == input; });
}

Formula substituted(const Formula& formula, Input input, const Formula& replacement) {
  if (!uses(formula, input)) return formula;
  Formula result = replacement;
  std::vector<int> new_places;
  for (Term term : formula) {
    const bool is_replaced = term.kind == Term::Kind::input && term.input == input;
    if (term.kind == Term::Kind::operation) {
      for (int& operand : term.operands) operand = new_places[operand];
    }
    if (!is_replaced) result.push_back(term);
    new_places.push_back(static_cast<int>((is_replaced ? replacement : result).size()) - 1);
  }
  return result;
}

}  // namespace brazier

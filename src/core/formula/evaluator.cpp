#include "core/formula/evaluator.h"

#include <cmath>

namespace brazier {
namespace {

/// Each kept term costs a whole grid of memory, so past this many the rest are computed again.
constexpr int max_kept = 4;

}  // namespace

Evaluator::Evaluator(Formula formula, Size grid)
    : formula_{std::move(formula)},
      grid_{grid},
      kept_(formula_.size()),
      rows_{grid.width, static_cast<int>(formula_.size())} {
  for (const Term& term : formula_) {
    unsigned varies = 0;
    if (term.kind == Term::Kind::operation) {
      for (const int operand : term.operands) varies |= varies_[operand];
    } else if (term.kind == Term::Kind::input && term.input != Input::x && term.input != Input::ridge) {
      varies = term.input == Input::noise ? by_row | by_frame : term.input == Input::t ? by_frame : by_row;
    }
    varies_.push_back(varies);
  }
  plan();
}

/// Walks back from the result, and stops at each term that is the same in every row or in every frame.
void Evaluator::plan() {
  std::vector<bool> needed(formula_.size());
  needed.back() = true;
  int kept = 0;
  for (int term = static_cast<int>(formula_.size()) - 1; term >= 0; --term) {
    if (!needed[term] || (varies_[term] & by_row) == 0) continue;
    const bool is_operation = formula_[term].kind == Term::Kind::operation;
    if (is_operation && varies_[term] == by_row && kept++ < max_kept) {
      kept_[term].resize(grid_.width, grid_.height);
      continue;
    }
    every_row_.insert(every_row_.begin(), term);
    if (!is_operation) continue;
    for (const int operand : formula_[term].operands) needed[operand] = true;
  }
}

void Evaluator::set_fuel(const Plane<float>& fuel, const Plane<float>& plume) {
  fuel_ = &fuel;
  plume_ = &plume;
  for (int y = 0; y < grid_.height; ++y) {
    for (int term = 0; term < rows_.height(); ++term) {
      if (varies_[term] == by_row || (varies_[term] == 0 && y == 0)) {
        compute(term, y, kept_[term].height() > 0 ? kept_[term][y] : rows_[term]);
      }
    }
  }
}

void Evaluator::set_time(float t) {
  t_ = t;
  for (int term = 0; term < rows_.height(); ++term) {
    if (varies_[term] == by_frame) compute(term, 0, rows_[term]);
  }
}

const float* Evaluator::row(int y, const float* noise) {
  noise_ = noise;
  for (const int term : every_row_) compute(term, y, rows_[term]);
  return value_of(rows_.height() - 1, y);
}

const float* Evaluator::value_of(int term, int y) const {
  if (kept_[term].height() > 0) return kept_[term][y];
  if (formula_[term].kind == Term::Kind::input) {
    if (formula_[term].input == Input::noise) return noise_;
    if (formula_[term].input == Input::fuel) return (*fuel_)[y];
    if (formula_[term].input == Input::plume) return (*plume_)[y];
  }
  return rows_[term];
}

void Evaluator::compute(int term, int y, float* out) {
  const auto& [kind, number, input, operation, operands] = formula_[term];
  const auto centre = [](int cell, int cells) { return (static_cast<float>(cell) + 0.5F) / static_cast<float>(cells); };
  if (kind == Term::Kind::operation) {
    kernels::calculate(operation, {value_of(operands[0], y), value_of(operands[1], y), value_of(operands[2], y)}, out,
                       grid_.width);
  } else if (kind == Term::Kind::number || input == Input::t) {
    std::fill_n(out, grid_.width, kind == Term::Kind::number ? number : t_);
  } else if (input == Input::y || input == Input::ramp) {
    std::fill_n(out, grid_.width, centre(y, grid_.height));
  } else if (input == Input::x) {
    for (int x = 0; x < grid_.width; ++x) out[x] = centre(x, grid_.width);
  } else if (input == Input::ridge) {
    for (int x = 0; x < grid_.width; ++x) out[x] = 1 - std::abs(centre(x, grid_.width) - 0.5F) * 2;
  }
}

}  // namespace brazier

#include "sim/explain/exact.hpp"

#include <cmath>
#include <numeric>

namespace tensim::explain {
namespace {

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

Exact& Exact::operator+=(double addend) {
    size_t kept = 0;
    for (const double part : below_) {
        const double sum = addend + part;
        if (const double lost = lost_in(sum, addend, part); lost != 0) {
            below_[kept++] = lost;
        }
        addend = sum;
    }
    below_.resize(kept);
    const double sum = addend + top_;
    if (const double lost = lost_in(sum, addend, top_); lost != 0) {
        below_.push_back(lost);
    }
    top_ = sum;
    if (top_ == 0 && !below_.empty()) {
        top_ = below_.back();
        below_.pop_back();
    }
    return *this;
}

Exact& Exact::operator+=(const Exact& addend) {
    for (const double part : addend.below_) {
        *this += part;
    }
    return *this += addend.top_;
}

Exact operator*(const Exact& a, const Exact& b) {
    Exact product(a.top_ * b.top_);
    if (product.top_ == 0 || !std::isfinite(product.top_)) {
        return product;
    }
    product.top_ = 0;
    for (size_t i = 0; i <= a.below_.size(); ++i) {
        for (size_t j = 0; j <= b.below_.size(); ++j) {
            const double x = i < a.below_.size() ? a.below_[i] : a.top_;
            const double y = j < b.below_.size() ? b.below_[j] : b.top_;
            const double rounded = x * y;
            product += std::fma(x, y, -rounded);
            product += rounded;
        }
    }
    return product;
}

double Exact::roughly() const { return std::accumulate(below_.begin(), below_.end(), 0.0) + top_; }

Real Exact::real() const {
    if (below_.empty() || !std::isfinite(top_)) {
        return {top_};
    }
    const auto left_by = [this](double value) { return (Exact(*this) += -value).roughly(); };
    const double value = roughly() + left_by(roughly());
    return {value, sign_of(left_by(value))};
}

Real exact_sum(double a, double b) { return {a + b, sign_of(lost_in(a + b, a, b))}; }

}  // namespace tensim::explain

// Sums and products of floats with no rounding at all, against which the units are measured.
#pragma once

#include <cmath>
#include <vector>

namespace tensim::explain {

// A real number, as far as rounding it to 24 bits or fewer needs.
struct Real {
    double value = 0;
    int rest = 0;  // The sign of what `value` leaves out, which is less than its last place.
};

// The number is the sum of doubles that share no bit position. Infinity and NaN spread as in IEEE arithmetic.
class Exact {
public:
    Exact() = default;
    explicit Exact(double value) : top_(value) {}

    Exact& operator+=(double addend);
    Exact& operator+=(const Exact& addend);
    friend Exact operator*(const Exact& a, const Exact& b);

    [[nodiscard]] Real real() const;

private:
    [[nodiscard]] double roughly() const;

    double top_ = 0;
    std::vector<double> below_;  // From the smallest up. Most sums need none.
};

// What `sum`, the rounded a + b, has lost. It is itself a double (Knuth's two-sum).
inline double lost_in(double sum, double a, double b) {
    const double b_kept = sum - a;
    return std::isfinite(sum) ? (a - (sum - b_kept)) + (b - b_kept) : 0;
}

Real exact_sum(double a, double b);

}  // namespace tensim::explain

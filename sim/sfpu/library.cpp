#include "sim/sfpu/library.hpp"

#include <vector>

namespace tensim::sfpu {

// Each is defined in the file of library/ that is named like it.
std::span<const Entry> binary_arithmetic_entries();
std::span<const Entry> exponential_entries();
std::span<const Entry> attention_entries();
std::span<const Entry> gelu_entries();
std::span<const Entry> log_sums_entries();
std::span<const Entry> logarithm_entries();
std::span<const Entry> power_entries();
std::span<const Entry> roots_entries();
std::span<const Entry> sigmoid_entries();
std::span<const Entry> scalar_arithmetic_entries();
std::span<const Entry> comparisons_entries();
std::span<const Entry> selection_entries();
std::span<const Entry> rounding_entries();
std::span<const Entry> remainders_entries();
std::span<const Entry> integer_arithmetic_entries();
std::span<const Entry> integer_division_entries();
std::span<const Entry> typecast_entries();
std::span<const Entry> broadcast_entries();
std::span<const Entry> models_entries();
std::span<const Entry> pooling_entries();
std::span<const Entry> quantization_entries();
std::span<const Entry> random_entries();
std::span<const Entry> reduce_entries();
std::span<const Entry> rows_entries();
std::span<const Entry> statistics_entries();
std::span<const Entry> top_k_entries();
std::span<const Entry> top_k_xl_entries();
std::span<const Entry> generalized_gate_entries();
std::span<const Entry> ternary_arithmetic_entries();
std::span<const Entry> hadamard_entries();
std::span<const Entry> gamma_entries();
std::span<const Entry> special_functions_entries();
std::span<const Entry> hyperbolic_entries();
std::span<const Entry> trigonometry_entries();
std::span<const Entry> smooth_activations_entries();
std::span<const Entry> piecewise_linear_entries();

std::span<const Entry> library() {
    static const std::vector<Entry> entries = [] {
        std::vector<Entry> all;
        for (const auto family : {
                 binary_arithmetic_entries,
                 exponential_entries,
                 attention_entries,
                 gelu_entries,
                 log_sums_entries,
                 logarithm_entries,
                 power_entries,
                 roots_entries,
                 sigmoid_entries,
                 scalar_arithmetic_entries,
                 comparisons_entries,
                 selection_entries,
                 rounding_entries,
                 remainders_entries,
                 integer_arithmetic_entries,
                 integer_division_entries,
                 typecast_entries,
                 broadcast_entries,
                 models_entries,
                 pooling_entries,
                 quantization_entries,
                 random_entries,
                 reduce_entries,
                 rows_entries,
                 statistics_entries,
                 top_k_entries,
                 top_k_xl_entries,
                 generalized_gate_entries,
                 ternary_arithmetic_entries,
                 hadamard_entries,
                 gamma_entries,
                 special_functions_entries,
                 hyperbolic_entries,
                 trigonometry_entries,
                 smooth_activations_entries,
                 piecewise_linear_entries,
             }) {
            const std::span<const Entry> some = family();
            all.insert(all.end(), some.begin(), some.end());
        }
        return all;
    }();
    return entries;
}

}  // namespace tensim::sfpu

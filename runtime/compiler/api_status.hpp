// What kernels/api.txt and kernels/unmodelled.txt say about tt-metal's names.
#pragma once

#include <string_view>
#include <vector>

namespace tensim {

struct ApiFunction {
    std::string_view header;
    std::string_view name;
};

const std::vector<ApiFunction>& unsupported_functions();
const std::vector<ApiFunction>& unverified_functions();

// Whether tt-metal has this header or name, and tensim does not.
bool is_unmodelled_header(std::string_view header);
bool is_unmodelled_name(std::string_view name);

}  // namespace tensim

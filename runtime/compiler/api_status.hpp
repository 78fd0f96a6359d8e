// What the tables under kernels/ say about tt-metal's names.
#pragma once

#include <string_view>
#include <vector>

namespace tensim {

struct ApiFunction {
    std::string_view header;
    std::string_view name;
    std::string_view status;
};

// An include path of an older release. One that ends in a slash is a folder.
struct MovedHeader {
    std::string_view path;
    std::vector<std::string_view> now;
};

std::vector<MovedHeader> moved_headers();

const std::vector<ApiFunction>& api_functions();
const std::vector<ApiFunction>& unsupported_functions();
const std::vector<ApiFunction>& unverified_functions();

// Whether tt-metal has this header or name, and tensim does not.
bool is_unmodelled_header(std::string_view header);
bool is_unmodelled_name(std::string_view name);

}  // namespace tensim

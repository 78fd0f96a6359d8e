#pragma once

#include <optional>
#include <string_view>

#include "sim/machine/processor.hpp"

namespace tensim {

// The string at this address, if it lies among the kernel's constants.
inline std::optional<std::string_view> literal_at(const Processor& processor, uint32_t address, size_t longest) {
    const riscv::Text& text = processor.kernel.image->text;
    const uint32_t offset = address - text.base();
    if (offset >= text.bytes().size()) {
        return std::nullopt;
    }
    const std::string_view rest(reinterpret_cast<const char*>(text.bytes().data()) + offset,
                                std::min(text.bytes().size() - offset, longest));
    return rest.substr(0, rest.find('\0'));
}

}  // namespace tensim

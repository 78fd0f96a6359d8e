// Finds the source lines of an address in a kernel's DWARF information.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "runtime/base/diagnostic.hpp"

namespace tensim {

class LineTable {
public:
    // A file that cannot be read gives a table that knows no address.
    explicit LineTable(const std::filesystem::path& elf);

    // For a file of the cache, whose name stands for its contents. The process keeps the latest few tables.
    static std::shared_ptr<const LineTable> of(const std::filesystem::path& elf);

    // The address's own line, and then each call that was inlined on the way to it, innermost first.
    // A line that is only a guess has a note that says so.
    [[nodiscard]] std::vector<Location> lines_at(uint32_t address) const;

    struct Span {
        uint64_t begin;
        uint64_t end;
        Location place;
    };

private:
    std::vector<Span> lines_;
    std::vector<Span> inlined_calls_;  // An outer call comes before those within it.
};

// Something that takes memory, and where it is declared.
struct ElfItem {
    enum class Kind : uint8_t { Function, Global, Local };
    Kind kind = Kind::Function;
    std::string name{};
    Location place{};
    uint64_t bytes = 0;
    uint64_t address = 0;  // For a local variable, that of the function in whose frame it lies.
    uint64_t function_end = 0;
};

std::vector<ElfItem> read_items(const std::filesystem::path& elf);

}  // namespace tensim

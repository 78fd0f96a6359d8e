// The commands that print a tile or a page as a grid.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "runtime/base/text.hpp"
#include "runtime/debug/commands.hpp"
#include "sim/arch/faces.hpp"
#include "sim/debug/memory_view.hpp"
#include "sim/numerics/dest_formats.hpp"
#include "sim/numerics/host_formats.hpp"

namespace tensim::debug {
namespace {

using p150::kFaceSide;

constexpr uint32_t kRowMajorColumns = 16;

// Values of a block float are widened to float32.
struct Values {
    DataFormat format;
    uint32_t columns;
    std::vector<uint32_t> bits{};
};

template <typename At>
Values in_rows(const TileFormat& tile, At at) {
    Values values{tile.format, tile.shape.width};
    for (uint32_t index = 0; index < tile.shape.height * tile.shape.width; ++index) {
        values.bits.push_back(at(index_in_faces(tile.shape, index / tile.shape.width, index % tile.shape.width)));
    }
    return values;
}

uint32_t stored_value(std::span<const uint8_t> bytes, uint32_t value_bits, size_t index) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[index * value_bits / 8], divide_up(value_bits, 8));
    return value_bits == 4 ? word >> (index % 2 * 4) & 0xF : word;
}

Values tile_values(const TileFormat& tile, std::span<const uint8_t> bytes) {
    const FormatFacts& facts = facts_of(tile.format);
    return in_rows(tile, [&](uint32_t index) {
        const uint32_t code = stored_value(bytes.subspan(exponent_bytes(tile)), facts.value_bits, index);
        return facts.block_float ? numerics::host_from_block(bytes[index / kFaceSide], static_cast<uint8_t>(code),
                                                             static_cast<int>(facts.value_bits))
                                 : code;
    });
}

// A page that is no whole tile is a run of values.
Values page_values(const TileFormat& tile, bool tiled, std::span<const uint8_t> bytes) {
    if (tiled) {
        return tile_values(tile, bytes);
    }
    Values values{facts_of(tile.format).block_float ? DataFormat::UInt8 : tile.format, kRowMajorColumns};
    const uint32_t value_bits = facts_of(values.format).value_bits;
    for (size_t index = 0; index < bytes.size() * 8 / value_bits; ++index) {
        values.bits.push_back(stored_value(bytes, value_bits, index));
    }
    return values;
}

std::string cell_of(DataFormat format, uint32_t bits, bool as_bits, bool as_integer) {
    const FormatFacts& facts = facts_of(format);
    if (as_bits) {
        return fmt::format("{:0{}x}", bits, facts.block_float ? 8 : facts.value_bits / 4);
    }
    if (format >= DataFormat::UInt32) {
        return std::to_string(bits);
    }
    if (as_integer || format == DataFormat::Int32) {
        return std::to_string(static_cast<int32_t>(bits));
    }
    const auto value = std::bit_cast<float>(format == DataFormat::Bfloat16 ? bits << 16 : bits);
    return format == DataFormat::Float32 ? fmt::format("{}", value) : fmt::format("{:g}", value);
}

struct Range {
    size_t first;
    size_t end;
};

// "3", "0:4" or "28:".
Range take_range(Words& words, std::string_view key, size_t count) {
    const std::string text = words.value(key).value_or(":");
    const size_t colon = text.find(':');
    const auto bound = [](const std::string& part, size_t otherwise) {
        return part.empty() ? otherwise : parse_number<uint32_t>(part).value_or(~0U);
    };
    const size_t first = bound(text.substr(0, colon), 0);
    const size_t end = colon == std::string::npos ? first + 1 : bound(text.substr(colon + 1), count);
    if (first >= end || end > count) {
        throw BadInput("", fmt::format("expected {}=FIRST:END within 0:{}, found {}", key, count, in_quotes(text)));
    }
    return {first, end};
}

std::string grid_of(const std::string& title, const Values& values, Words& words) {
    const bool as_bits = words.flag("bits");
    const bool as_integer = words.flag("int");
    const Range rows = take_range(words, "rows", divide_up(values.bits.size(), values.columns));
    const Range columns = take_range(words, "columns", values.columns);
    std::vector<std::vector<std::string>> lines{{""}};
    for (size_t column = columns.first; column < columns.end; ++column) {
        lines[0].push_back(std::to_string(column));
    }
    size_t width = 2;
    for (size_t row = rows.first; row < rows.end; ++row) {
        lines.push_back({std::to_string(row)});
        const size_t start = row * values.columns;
        for (size_t index = start + columns.first; index < std::min(start + columns.end, values.bits.size()); ++index) {
            lines.back().push_back(cell_of(values.format, values.bits[index], as_bits, as_integer));
            width = std::max(width, lines.back().back().size());
        }
    }
    std::string text = title + "\n";
    for (const std::vector<std::string>& line : lines) {
        text += fmt::format("{:>4} |", line.front());
        for (const std::string& cell : std::span(line).subspan(1)) {
            text += fmt::format(" {:>{}}", cell, width);
        }
        text += '\n';
    }
    return text;
}

// The three threads of a compute kernel are at different lines, and the user means the selected one's.
Tracer& at_this_line(Asking& asking, Risc owner, std::string& remark) {
    Timeline& timeline = asking.target.timeline();
    if (!is_compute(asking.thread.risc) || !is_compute(owner)) {
        return timeline.now();
    }
    Tracer* aligned = timeline.aligned(asking.thread, owner);
    if (aligned == nullptr) {
        remark = fmt::format("; as it is now, since {} never gets to this line",
                             asking.target.role_of({asking.thread.core, owner}));
    }
    return aligned != nullptr ? *aligned : timeline.now();
}

// Which processor keeps the pointer of one end of a CB. Before its first call, that is the selected kernel.
Risc keeper_of(const CbState& cb, bool back, Risc selected) {
    const Risc own = !is_compute(selected) ? selected : back ? Risc::Pack : Risc::Unpack;
    return (back ? cb.back : cb.front).owner.value_or(own);
}

bool is_producer(Asking& asking, uint32_t index) {
    std::string ignored;
    const auto owns = [&](Risc thread, CbEnd CbState::*end) {
        const std::optional<Risc> owner =
            (at_this_line(asking, thread, ignored).chip().cores[asking.thread.core].cbs[index].*end).owner;
        return owner == (is_compute(asking.thread.risc) ? thread : asking.thread.risc);
    };
    return !owns(Risc::Unpack, &CbState::front) && owns(Risc::Pack, &CbState::back);
}

}  // namespace

std::string show_tile(Asking& asking) {
    Words& words = asking.words;
    const uint32_t index = take_cb(asking);
    const uint8_t core = asking.thread.core;
    const bool back = words.flag("back") || (!words.flag("front") && is_producer(asking, index));
    const CbState cb = asking.target.timeline().now().chip().cores[core].cbs[index];
    const uint64_t page = words.empty() ? 0 : words.number("a tile", cb.placement.pages());
    const Risc keeper = keeper_of(cb, back, asking.thread.risc);
    std::string remark;
    Chip& chip = at_this_line(asking, keeper, remark).chip();
    const Processor& processor = chip.processor({core, keeper});
    if (processor.local.empty()) {
        throw BadInput("", "the kernel was not loaded");
    }
    const abi::CbInterface& fifo = processor.fifo(index);
    uint64_t address = (uint64_t{back ? fifo.fifo_wr_ptr : fifo.fifo_rd_ptr} << cb_address_shift(keeper)) +
                       page * cb.placement.page_bytes;
    address -= address >= cb.placement.base.offset + cb.placement.bytes ? cb.placement.bytes : 0;
    const TileFormat tile = (*processor.kernel.formats)[index].value_or(TileFormat{DataFormat::UInt8});
    std::vector<uint8_t> bytes(cb.placement.page_bytes);
    if (!L1::contains(address, bytes.size())) {
        throw BadInput("", fmt::format("the pointer of CB {} has left L1", index));
    }
    read_node(chip, chip.cores[core].node, address, bytes);
    const std::string title = fmt::format("CB {}, page {} from the {}, at {:#x}, {}{}", index, page,
                                          back ? "back" : "front", address, facts_of(tile.format).name, remark);
    return grid_of(title, page_values(tile, bytes.size() == tile_bytes(tile), bytes), words);
}

std::string show_dest(Asking& asking) {
    const uint8_t core = asking.thread.core;
    Tracer* run = &asking.target.timeline().now();
    if (!run->chip().cores[core].engine) {
        throw BadInput("", "this core has no compute kernel");
    }
    const ComputeConfig config = run->chip().cores[core].engine->config;
    const auto slot = static_cast<uint32_t>(asking.words.number("a slot", dest_capacity(config)));
    std::optional<tensix::DestSlot> first =
        asking.thread.risc == Risc::Pack ? run->progress(asking.thread).dest : std::nullopt;
    std::string remark;
    if (!first) {
        run = &at_this_line(asking, Risc::Math, remark);
        first = run->progress({core, Risc::Math}).dest;
    }
    const tensix::Engine& engine = *run->chip().cores[core].engine;
    const tensix::DestSlot place{first.value_or(tensix::DestSlot{}).index + slot};
    const bool wide = config.fp32_dest_acc_en;
    DataFormat format = wide ? DataFormat::Float32 : DataFormat::Bfloat16;
    if (holds_integers(engine)) {
        format = wide ? DataFormat::Int32 : DataFormat::UInt16;
    }
    const Values values = in_rows({format}, [&](uint32_t index) {
        const uint32_t lane = engine.registers.dest.tile(place).lanes[index];
        return format == DataFormat::UInt16 ? numerics::uint16_from_lane(lane) : lane >> (wide ? 0 : 16);
    });
    const std::string_view empty = engine.registers.dest.written(place) ? "" : ", not written";
    return grid_of(fmt::format("DEST slot {}, {}{}{}", slot, facts_of(format).name, empty, remark), values,
                   asking.words);
}

std::string show_page(Asking& asking) {
    const Allocation& allocation = take_tensor(asking);
    const Paging& paging = allocation.tensor.paging;
    const auto page = static_cast<uint32_t>(asking.words.number("a page", paging.pages()));
    const Paging::Home home = paging.home_of(page);
    const uint64_t address = allocation.tensor.address + home.offset;
    std::vector<uint8_t> bytes(paging.page_bytes());
    read_node(asking.target.timeline().now().chip(), home.node, address, bytes);
    const TensorSpec& spec = paging.spec();
    const std::string title = fmt::format("page {} of {}, at {} {:#x}, {}", page, allocation.name,
                                          asking.target.name_of(home.node), address, facts_of(spec.format).name);
    return grid_of(title, page_values({spec.format}, spec.layout == Layout::Tile, bytes), asking.words);
}

}  // namespace tensim::debug

#include "runtime/launch/launch_memory.hpp"

#include <algorithm>

#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

// Gives `use` the file's bytes in bands of whole pages.
void for_each_band_in(const std::filesystem::path& file, const Paging& bytes, const BandHandler& use) {
    NpyReader reader(file, bytes);
    for_each_band(bytes, [&](const Band& band, uint32_t /*first_page*/, uint32_t /*end_page*/) {
        reader.read(band);
        use(band);
    });
}

}  // namespace

Device open_device_for(const JsonValue& root, Compiler& compiler, Grid grid) {
    const std::optional<JsonValue> device = root.find("device");
    if (!device) {
        return Device(compiler, grid);
    }
    device->allow_only("grid l1_small_size worker_l1_size");
    if (const std::optional<JsonValue> size = device->find("grid")) {
        const std::vector<uint32_t> sides = size->numbers(2, "[width, height]");
        grid = {sides[0], sides[1]};
    }
    const L1Settings l1{device->number_at("l1_small_size").value_or(0),
                        device->number_at("worker_l1_size").value_or(0)};
    return at_key("device", [&] { return Device(compiler, grid, l1); });
}

MemoryRange memory_range_of(const JsonValue& item, const Grid& grid) {
    item.allow_only("core bank address size data");
    const std::optional<JsonValue> core = item.find("core");
    if (core.has_value() == item.find("bank").has_value()) {
        item.fail("there must be exactly one of the keys core and bank");
    }
    MemoryRange range{{}, item.at("address").number(), item.at("size").number()};
    if (core) {
        const std::vector<uint32_t> at = core->numbers(2, "a core [x, y]");
        if (!grid.contains({at[0], at[1]})) {
            core->fail("the core is outside the grid");
        }
        range.node = grid.worker({at[0], at[1]});
    } else {
        range.node = {Node::Kind::Dram, item.at("bank").number(p150::kDramBanks - 1)};
    }
    if (range.bytes == 0 || !Memories::contains(range.node, range.address, range.bytes)) {
        item.fail("the range is empty, or reaches past the end of the memory");
    }
    return range;
}

// What equals the junk that is there already is left alone, and so still counts as never written.
void load_stored(Device& device, const Tensor& tensor, const std::filesystem::path& file) {
    std::vector<uint8_t> junk;
    for_each_band_in(file, stored_form(tensor.paging), [&](const Band& band) {
        junk.resize(band.bytes.size());
        device.read_stored(tensor, band.first_element, junk);
        for (size_t at = 0; at < junk.size(); at += p150::kL1Alignment) {
            const auto block = band.bytes.subspan(at, std::min<size_t>(p150::kL1Alignment, junk.size() - at));
            if (!std::equal(block.begin(), block.end(), &junk[at])) {
                device.write_stored(tensor, band.first_element + at, block);
            }
        }
    });
}

void load_range(Device& device, const MemoryRange& range, const std::filesystem::path& file) {
    const Paging bytes(paged_buffer(1, static_cast<uint32_t>(range.bytes), MemoryKind::Dram), device.grid());
    for_each_band_in(file, bytes,
                     [&](const Band& band) { device.write_memory(range.node, range.address, band.bytes); });
}

}  // namespace tensim

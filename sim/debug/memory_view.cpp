#include "sim/debug/memory_view.hpp"

#include <algorithm>
#include <vector>

namespace tensim::debug {
namespace {

size_t bytes_in_l1(uint32_t address, size_t most) {
    return address < p150::kL1Bytes ? std::min<size_t>(most, p150::kL1Bytes - address) : 0;
}

}  // namespace

void read_node(Chip& chip, const Node& node, uint64_t offset, std::span<uint8_t> bytes, Queued queued) {
    chip.memories.read(node, offset, bytes);
    if (node.kind != Node::Kind::Worker) {
        return;
    }
    const Core& core = chip.cores[node.index];
    std::vector<std::pair<riscv::TimedWrite, bool>> writes;
    core.deferred.visit([&](Risc risc, const riscv::TimedWrite& write, bool is_copy) {
        const Cycles now = std::max(chip.now, core.processors[static_cast<size_t>(risc)].hart.time);
        if (write.address.offset < offset + bytes.size() && offset < write.address.offset + write.bytes &&
            (!is_copy || (queued == Queued::StoresAndLandedReads && write.time <= now))) {
            writes.emplace_back(write, is_copy);
        }
    });
    std::ranges::sort(writes, {}, [](const auto& entry) { return entry.first.time; });
    for (const auto& [write, is_copy] : writes) {
        const uint8_t* source = is_copy ? chip.memories.l1[node.index].span(L1Addr{write.word}, write.bytes).data()
                                        : reinterpret_cast<const uint8_t*>(&write.word);
        const uint64_t first = std::max<uint64_t>(offset, write.address.offset);
        const uint64_t end = std::min<uint64_t>(offset + bytes.size(), write.address.offset + write.bytes);
        std::copy_n(source + (first - write.address.offset), end - first, &bytes[first - offset]);
    }
}

size_t read_as(Chip& chip, ProcessorId id, uint32_t address, std::span<uint8_t> bytes) {
    if (const size_t count = bytes_in_l1(address, bytes.size()); count != 0) {
        read_node(chip, chip.cores[id.core].node, address, bytes.first(count));
        return count;
    }
    const Processor& processor = chip.processor(id);
    const riscv::Text& text = processor.kernel.image->text;
    std::span<const uint8_t> found = part_from(text.bytes(), text.base(), address, bytes.size());
    if (found.empty()) {
        found = part_from(std::span(processor.local), p150::kLocalMemoryBase, address, bytes.size());
    }
    std::ranges::copy(found, bytes.begin());
    return found.size();
}

size_t write_as(Chip& chip, ProcessorId id, uint32_t address, std::span<const uint8_t> bytes) {
    if (const size_t count = bytes_in_l1(address, bytes.size()); count != 0) {
        // Otherwise a store that the processor has already passed would undo this one.
        chip.settle(id.core, chip.processor(id).hart.time);
        chip.memories.write(chip.cores[id.core].node, address, bytes.first(count));
        chip.l1_changed(id.core, L1Addr{address}, static_cast<uint32_t>(count));
        return count;
    }
    const std::span found =
        part_from(std::span(chip.processor(id).local), p150::kLocalMemoryBase, address, bytes.size());
    std::copy_n(bytes.begin(), found.size(), found.begin());
    return found.size();
}

}  // namespace tensim::debug

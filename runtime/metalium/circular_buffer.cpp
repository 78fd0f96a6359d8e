#include <fmt/format.h>

#include "runtime/metalium/program_state.hpp"

namespace tt::tt_metal {
namespace {

using tensim::metalium::refuse;

constexpr std::string_view kCall = "CircularBufferConfig";

uint8_t checked(uint8_t index) {
    if (index >= NUM_CIRCULAR_BUFFERS) {
        refuse(kCall, fmt::format("{} is not a CB index; they are 0 to {}", index, NUM_CIRCULAR_BUFFERS - 1));
    }
    return index;
}

CircularBufferConfig& config_of(Program& program, CBHandle cb) {
    if (cb >= program.state().cbs.size()) {
        refuse(kCall, fmt::format("the program has no CB with the handle {}", cb));
    }
    return program.state().cbs[cb].config;
}

}  // namespace

CircularBufferConfig::CircularBufferConfig(uint32_t total_size, const std::map<uint8_t, DataFormat>& formats)
    : total_size_(total_size) {
    for (const auto& [buffer_index, format] : formats) {
        index(buffer_index).set_data_format(format);
    }
}

CircularBufferConfig::Builder CircularBufferConfig::index(uint8_t buffer_index) {
    indices_.insert(checked(buffer_index));
    return {*this, buffer_index};
}

const CircularBufferConfig::Builder& CircularBufferConfig::Builder::set_data_format(DataFormat format) const {
    config_.formats_[checked(index_)] = format;
    return *this;
}

const CircularBufferConfig::Builder& CircularBufferConfig::Builder::set_page_size(uint32_t page_size) const {
    config_.set_page_size(index_, page_size);
    return *this;
}

const CircularBufferConfig::Builder& CircularBufferConfig::Builder::set_tile_dims(const Tile& tile) const {
    config_.set_tile_dims(index_, tile);
    return *this;
}

CircularBufferConfig& CircularBufferConfig::set_page_size(uint8_t buffer_index, uint32_t page_size) {
    if (!indices_.contains(buffer_index)) {
        refuse(kCall, fmt::format("CB {} is given a page size, and has no data format here", buffer_index));
    }
    if (page_size == 0 || total_size_ % page_size != 0) {
        refuse(kCall, fmt::format("the page size of {} does not divide the total size of {}", page_size, total_size_));
    }
    page_sizes_[buffer_index] = page_size;
    return *this;
}

CircularBufferConfig& CircularBufferConfig::set_tile_dims(uint8_t buffer_index, const Tile& tile) {
    tiles_[checked(buffer_index)] = tile;
    return *this;
}

CircularBufferConfig& CircularBufferConfig::set_total_size(uint32_t total_size) {
    if (address_ && total_size > max_size_) {
        refuse(kCall,
               fmt::format("{} is more than the {} bytes that the buffer has on each core", total_size, max_size_));
    }
    total_size_ = total_size;
    return *this;
}

CircularBufferConfig& CircularBufferConfig::set_globally_allocated_address(const Buffer& buffer) {
    return set_globally_allocated_address_and_total_size(buffer, total_size_);
}

CircularBufferConfig& CircularBufferConfig::set_globally_allocated_address_and_total_size(
    const Buffer& buffer, uint32_t total_size, std::optional<uint32_t> address_offset) {
    const uint32_t offset = address_offset.value_or(offset_);
    if (!buffer.is_l1()) {
        refuse(kCall, "a CB can lie only over a buffer in L1");
    }
    if (offset > buffer.aligned_size_per_bank() || offset % buffer.alignment() != 0) {
        refuse(kCall, fmt::format("the offset of {} must be a multiple of {}, and within the buffer", offset,
                                  buffer.alignment()));
    }
    address_ = buffer.address() + offset;
    offset_ = offset;
    max_size_ = static_cast<uint32_t>(buffer.aligned_size_per_bank() - offset);
    return set_total_size(total_size);
}

CBHandle CreateCircularBuffer(Program& program, const tensim::metalium::AnyCores& cores,
                              const CircularBufferConfig& config) {
    program.state().cbs.push_back({tensim::metalium::set_of(cores), config});
    return program.state().cbs.size() - 1;
}

const CircularBufferConfig& GetCircularBufferConfig(Program& program, CBHandle cb) { return config_of(program, cb); }

void UpdateCircularBufferTotalSize(Program& program, CBHandle cb, uint32_t total_size) {
    config_of(program, cb).set_total_size(total_size);
}

void UpdateCircularBufferPageSize(Program& program, CBHandle cb, uint8_t buffer_index, uint32_t page_size) {
    config_of(program, cb).set_page_size(buffer_index, page_size);
}

void UpdateDynamicCircularBufferAddress(Program& program, CBHandle cb, const Buffer& buffer,
                                        std::optional<uint32_t> address_offset) {
    CircularBufferConfig& config = config_of(program, cb);
    config.set_globally_allocated_address_and_total_size(buffer, config.total_size(), address_offset);
}

void UpdateDynamicCircularBufferAddressAndTotalSize(Program& program, CBHandle cb, const Buffer& buffer,
                                                    uint32_t total_size) {
    config_of(program, cb).set_globally_allocated_address_and_total_size(buffer, total_size);
}

}  // namespace tt::tt_metal

#include "runtime/ops/launch.hpp"

#include <fmt/format.h>

#include <cmath>

#include "runtime/base/diagnostic.hpp"
#include "sim/numerics/host_formats.hpp"

namespace tensim::ops {
namespace {

// The size of a page is a runtime argument, so that one build serves rows of every length.
Words accessor_of(const Held& tensor) {
    if (!tensor) {
        return {0, 0};
    }
    Words words = tensor->paging.accessor_words();
    if (layout_of(tensor) == Layout::RowMajor) {
        words[1] = 0;
    }
    return words;
}

}  // namespace

uint32_t element_bits(DataFormat format, double value) {
    if (!is_integer(format)) {
        const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
        return format == DataFormat::Bfloat16 ? numerics::host_to_bf16(bits) : bits;
    }
    const double values = std::ldexp(1.0, static_cast<int>(facts_of(format).value_bits));
    const double lowest = format == DataFormat::Int32 ? -values / 2 : 0;
    if (value != std::floor(value) || value < lowest || value >= lowest + values) {
        throw BadInput("", fmt::format("{} cannot hold {}", facts_of(format).name, value));
    }
    return static_cast<uint32_t>(static_cast<int64_t>(value));
}

uint32_t repeated(DataFormat format, uint32_t bits) {
    for (uint32_t width = facts_of(format).value_bits; width < 32; width *= 2) {
        bits = (bits & ((1U << width) - 1)) * ((1U << width) + 1);
    }
    return bits;
}

args::RowMajorTensor rows_of(const Held& tensor) {
    const Paging& paging = tensor->paging;
    if (paging.pages_across() > 1 && paging.page_bytes() != paging.page_stride()) {
        refuse(fmt::format("a row-major shard that is {} bytes wide is not implemented; the NOC needs a multiple of {}",
                           paging.page_bytes(),
                           paging.spec().memory == MemoryKind::Dram ? p150::kDramAlignment : p150::kL1Alignment));
    }
    return {tensor->address, paging.page_stride(), paging.page_bytes(), paging.pages_across()};
}

args::Walk Walks::add(std::span<const Stride> dims) {
    args::Walk walk{first_word_ + static_cast<uint32_t>(words_.size()), 0};
    for (const Stride& dim : merged(dims)) {
        words_.insert(words_.end(), {dim.extent, dim.step});
        ++walk.dims;
    }
    return walk;
}

Words Walks::after(Words arguments) const {
    arguments.insert(arguments.end(), words_.begin(), words_.end());
    return arguments;
}

ProgramBuilder::ProgramBuilder(Context& context, Extent units, Extent parts, uint32_t row_length) : context_(context) {
    const Grid used{row_length == 0 ? context.grid().width : row_length, context.grid().height};
    std::vector<CoreCoord> cores;
    for (const auto& [rows, columns] : split_work(units, parts)) {
        cores.push_back(used.core_at(static_cast<uint32_t>(cores.size())));
        shares_.push_back({cores.back(), words_of(args::Share{rows.first, rows.count, columns.first, columns.count})});
    }
    cores_ = ranges_of(std::move(cores));
}

void ProgramBuilder::cb(uint32_t index, DataFormat format, uint32_t tiles) {
    const uint32_t page = tile_bytes({format});
    program_.cbs.push_back({cores_, tiles * page, {{index, {format}, page}}});
}

void ProgramBuilder::scratch(uint32_t index, uint32_t bytes) {
    const auto page = static_cast<uint32_t>(round_up(bytes, p150::kDramAlignment));
    program_.cbs.push_back({cores_, page, {{index, {DataFormat::UInt8}, page}}});
}

void ProgramBuilder::semaphore(uint32_t id) { program_.semaphores.push_back({id, cores_}); }

KernelSpec& ProgramBuilder::kernel(std::string_view file, const decltype(KernelSpec::config)& config, Words common,
                                   Words constants, const std::vector<Held>& tensors) {
    for (const Held& tensor : tensors) {
        const Words accessor = accessor_of(tensor);
        constants.insert(constants.end(), accessor.begin(), accessor.end());
    }
    return program_.kernels.emplace_back(KernelSpec{.source = context_.kernel_file(file),
                                                    .cores = cores_,
                                                    .config = config,
                                                    .compile_time_args = std::move(constants),
                                                    .common_runtime_args = std::move(common),
                                                    .runtime_args = shares_});
}

}  // namespace tensim::ops

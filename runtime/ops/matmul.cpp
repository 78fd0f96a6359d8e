#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/diagnostic.hpp"
#include "runtime/ops/cost.hpp"
#include "runtime/ops/operations.hpp"
#include "runtime/ops/relayout.hpp"

namespace tensim::ops {
namespace {

Shape product_shape(const Shape& a, const Shape& b) {
    const auto batch_of = [](const Shape& shape) { return Shape(shape.begin(), shape.end() - 2); };
    const auto is_one = [](uint32_t extent) { return extent == 1; };
    if (a.size() < 2 || b.size() < 2 || b.size() > a.size() || a.back() != b[b.size() - 2] ||
        (batch_of(a) != batch_of(b) && !std::ranges::all_of(batch_of(b), is_one))) {
        throw BadInput("", fmt::format("matmul takes [..., M, K] with [K, N] or [..., K, N], and not [{}] with [{}]",
                                       fmt::join(a, ", "), fmt::join(b, ", ")));
    }
    Shape shape = a;
    shape.back() = b.back();
    return shape;
}

void check_operand(const Held& operand, uint32_t depth) {
    const FormatFacts& facts = facts_of(format_of(operand));
    if (is_integer(facts.format)) {
        refuse(fmt::format("a matmul of {} is not implemented", facts.name));
    }
    if (facts.block_float && depth % kSide != 0) {
        refuse(fmt::format("a matmul of {} is implemented only if K is a multiple of 32", facts.name));
    }
}

// The line of cores, along x or y, of which `core` is one. The senders lie on a diagonal, so their reads share no link.
args::Line line_through(CoreCoord core, Extent parts, bool along_x) {
    const uint32_t cores = along_x ? parts.width : parts.height;
    const auto at = [&](uint32_t place) {
        return noc_coord_of(along_x ? CoreCoord{place, core.y} : CoreCoord{core.x, place});
    };
    const NocCoord sender = at((along_x ? core.y : core.x) % cores);
    // The feeder along y uses NOC 1, which flows the other way.
    const NocCoord start = at(along_x ? 0 : cores - 1);
    const NocCoord end = at(along_x ? cores - 1 : 0);
    return {sender == noc_coord_of(core) ? 1U : 0U, cores, sender.x, sender.y, start.x, start.y, end.x, end.y};
}

// For each shape of the block in DEST, the best rectangle of cores and depth of a block.
void add_matmul_plans(Step& step, const Context& context, uint32_t capacity, const MatmulCost& cost) {
    const Choices& choices = context.choices();
    if (choices.split) {
        throw BadInput("split", "a matmul chooses its own rectangle of cores");
    }
    for (uint32_t rows = 1; rows <= std::min(capacity, step.units.height); rows *= 2) {
        std::vector<Plan> plans;
        for (const Extent parts : useful_splits(step.units, context.cores())) {
            const Extent part = largest_part(step.units, parts);
            if (parts.height > context.grid().height || parts.width > context.grid().width || rows > part.height) {
                continue;
            }
            for (const uint32_t columns : block_sizes(part.width, capacity / rows)) {
                for (const uint32_t depth : allowed_blocks(cost.depth, step.block_limit, choices)) {
                    plans.push_back({std::nullopt, Split::Both, parts, std::min(depth, cost.depth), cost.depth,
                                     Extent{rows, columns}});
                    plans.back().predicted = cost(plans.back());
                }
            }
        }
        step.plans.push_back(plans[best_of(plans)]);
    }
}

}  // namespace

Held matmul(Context& context, const Held& a, const Held& b, const MatmulOptions& options) {
    const Shape shape = product_shape(shape_of(a), shape_of(b));
    const uint32_t depth = shape_of(a).back();
    const DataFormat format = options.format.value_or(format_of(a));
    Held result =
        context.allocate(shape, format, Layout::Tile, options.memory.value_or(Memory{a->paging.spec().memory}));
    check_operand(a, depth);
    check_operand(b, depth);
    check_operand(result, 0);
    const std::array operands{in_layout(context, a, Layout::Tile), in_layout(context, b, Layout::Tile)};

    // With one matrix on the right, all planes on the left are one tall matrix.
    const uint32_t batches = pages_of(operands[1]).height / tiles_in(depth);
    const Extent units{pages_of(result).height / batches, pages_of(result).width};
    const ComputeConfig config{.math_fidelity = options.fidelity, .fp32_dest_acc_en = options.fp32_dest};
    Step step{.name = "matmul", .units = units, .block_limit = args::kMaxBlock};
    add_matmul_plans(step, context, dest_capacity(config),
                     {batches,
                      units,
                      tiles_in(depth),
                      std::max(1U, static_cast<uint32_t>(options.fidelity)),
                      {a->paging.spec().memory, operands[0]->paging.page_bytes()},
                      {result->paging.spec().memory, tile_bytes({format})}});
    context.run(std::move(step), [&](const Plan& plan) {
        const Extent block = plan.dest_block.value_or(Extent{});
        const Extent rounds = largest_part(largest_part(units, plan.parts), block);
        const Words job = words_of(args::Matmul{operands[0]->address, operands[1]->address, result->address, batches,
                                                units.height, tiles_in(depth), units.width, last_elements(depth),
                                                block.height, plan.block, block.width, rounds.height, rounds.width});
        ProgramBuilder program(context, units, plan.parts, plan.parts.width);
        for (const uint32_t side : {0U, 1U}) {
            program.cb(args::kInputCb + side, format_of(operands[side]),
                       2 * plan.block * (side == 0 ? block.height : block.width));
            program.semaphore(2 * side);
            program.semaphore(2 * side + 1);
            KernelSpec& feeder = program.kernel("matmul_feeder.cpp", side == 0 ? kReaderConfig : kWriterConfig, job,
                                                {side}, {operands[side], result});
            for (CoreArgs& given : feeder.runtime_args) {
                const Words line = words_of(line_through(given.core, plan.parts, side == 0));
                given.words.insert(given.words.end(), line.begin(), line.end());
            }
        }
        program.cb(args::kOutputCb, format, 2 * block.height * block.width);
        program.kernel("matmul_compute.cpp", config, job);
        return program.finish();
    });
    return result;
}

}  // namespace tensim::ops

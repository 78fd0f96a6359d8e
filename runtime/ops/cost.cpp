#include "runtime/ops/cost.hpp"

#include <algorithm>
#include <cmath>

#include "sim/arch/timing/compute.hpp"
#include "sim/arch/timing/movement.hpp"

namespace tensim::ops {
namespace {

using namespace timing;

// The library's own instructions, in cycles. The timing model has the calls, the NOC, DRAM and the compute units.
constexpr double kStart = 150;
constexpr double kPerBlock = 100;
constexpr double kPerAddress = 22;
constexpr double kPerTurn = 6;
constexpr double kSfpuTile = 190;

// These are fitted to simulations of the library.
constexpr double kHops = 26;             // Of a far core's round trip.
constexpr double kCrowding = 1.18;       // How much slower memory is than its banks, with many cores in its queues.
constexpr double kPerRequest = 1.25;     // Of a bank's time.
constexpr double kConvoy = 0.26;         // The part of an uneven load on the banks that the cores never even out.
constexpr double kExposed = 0.32;        // The part of a block's latency that no traffic hides.
constexpr double kSharpness = 6.5;       // Of the change from a launch that its cores limit to one that memory does.
constexpr double kAgainstTheFlow = 1.7;  // Reads on NOC 1 and writes on NOC 0 share the links of DRAM's columns.

constexpr double kBanks = p150::kDramBanks;
constexpr double kSide = p150::kTileSide;

double of(const Param& param) { return static_cast<double>(param.cycles.count); }

double flits(double bytes) { return 1 + std::ceil(bytes / p150::kFlitBytes); }

double network_trip() { return kHops * of(kRouterHop) + 2 * (of(kEnterNetwork) + of(kLeaveNetwork)); }

double read_trip(const Access& access) {
    return network_trip() + of(access.memory == MemoryKind::Dram ? kDramReadLatency : kL1Read);
}

double write_trip(const Access& access) {
    return network_trip() + of(access.memory == MemoryKind::Dram ? kDramWriteLatency : kL1Write);
}

// Calls are issued while earlier ones move their data.
double issue(double calls, double bytes, double each) { return calls * std::max(each, flits(bytes)); }

double read_pages(double count, double bytes, const Access& access) {
    return issue(count, bytes, of(kReadCommand) + kPerAddress) + flits(bytes) + read_trip(access);
}

double write_pages(double count, double bytes) { return issue(count, bytes, of(kNocCommand) + kPerAddress); }

// As `move_rows` issues them.
double move_rows(double rows, double bytes, const Access& access, bool reads) {
    if (access.memory != MemoryKind::Dram || rows < 2 * kBanks) {
        return issue(rows, bytes, of(reads ? kReadCommand : kNocCommand) + of(kRuntimeLength) + kPerAddress);
    }
    return kBanks * (of(kSetState) + kPerAddress + kPerTurn) +
           issue(rows, bytes, of(reads ? kStatefulRead : kStatefulNocCommand) + kPerTurn);
}

double local_copies(double count, double bytes) {
    return issue(count, bytes, of(kStatefulRead) + kPerTurn) + of(kLocalTransfer);
}

// What each bank has to do, on average.
struct Traffic {
    double cycles = 0;
    double dram_requests = 0;
};

// L1 has a bank on every core, and is limited by links.
Traffic traffic(double transfers, double bytes, const Access& access, bool reads, double pages) {
    if (access.memory == MemoryKind::L1) {
        return {transfers * flits(bytes) / std::min(pages, 2 * kBanks)};
    }
    const double each = std::ceil(bytes / p150::kDramAlignment) * p150::kDramAlignment * of(kDramPer64KiB) / 65536;
    const double requests = transfers / std::min(pages, kBanks);
    return {requests * std::max(each, reads ? of(kDramShortestRead) : 0), requests};
}

Traffic tile_traffic(double tiles, const Access& access, bool reads) {
    return traffic(tiles, access.tile_bytes, access, reads, tiles);
}

// A bank turns round between reads and writes, at most as often as it gets the rarer of them.
double bank_time(const Traffic& a, const Traffic& b) {
    const auto [fewer, more] = std::minmax(a.dram_requests, b.dram_requests);
    return (a.cycles + b.cycles) * kCrowding + fewer * of(kDramTurnRound) + more * kPerRequest;
}

// How much more than the average the busiest bank gets of all the cores' first blocks.
double unevenness(Extent tiles, const Plan& plan) {
    std::array<uint32_t, p150::kDramBanks> loads{};
    double all = 0;
    for (const auto& [rows, columns] : split_work(tiles, plan.parts)) {
        for (uint32_t i = 0; i < std::min(plan.block, columns.count); ++i, ++all) {
            ++loads[(rows.first * tiles.width + columns.first + i) % loads.size()];
        }
    }
    return std::ranges::max(loads) * std::min(all, kBanks) / all - 1;
}

double unpack_time(const Access& access) { return of(kUnpackPer2KiB) * access.tile_bytes / 2048 + of(kTileCall); }

double pack_time(const Access& access) { return of(kPackPer2KiB) * access.tile_bytes / 2048 + of(kPackGap); }

double compute_latency() {
    return of(kUnpackCall) + of(kUnpackLatency) + of(kPackCall) + of(kPackLatency) + 2 * of(kCbCall);
}

// What the busiest core does for one block, in stages that overlap from block to block.
struct Pipeline {
    double blocks = 1;
    double read = 0;
    double compute = 0;
    double write = 0;
    double last_answer = 0;
    double banks = 0;  // For the whole launch.
};

// A launch is as slow as its busiest core or as its memory, and slower than either where the two are close.
Cycles predict(const Pipeline& pipeline) {
    const double first = kStart + pipeline.read + pipeline.compute + pipeline.write + pipeline.last_answer;
    const double core = first + (pipeline.blocks - 1) * std::max({pipeline.read, pipeline.compute, pipeline.write});
    const double memory = pipeline.banks + kExposed * first;
    return {static_cast<uint64_t>(std::pow(std::pow(core, kSharpness) + std::pow(memory, kSharpness), 1 / kSharpness))};
}

struct Blocks {
    double busiest;
    double all;
    double width;  // On average, on the busiest core.
};

Blocks blocks_of(Extent units, const Plan& plan) {
    const Extent part = largest_part(units, plan.parts);
    const auto across = [&](uint32_t width) { return static_cast<double>(divide_up(width, plan.block)); };
    const uint32_t wider = units.width % plan.parts.width;
    const double all = wider * across(part.width) + (plan.parts.width - wider) * across(units.width / plan.parts.width);
    return {part.height * across(part.width), units.height * all, part.width / across(part.width)};
}

}  // namespace

Cycles RelayoutCost::operator()(const Plan& plan) const {
    const Blocks blocks = blocks_of(tiles, plan);
    const double count = static_cast<double>(tiles.height) * tiles.width;
    const double stride = blocks.width * rows.tile_bytes / kSide;
    const double bytes = static_cast<double>(row_bytes) * tiles.height / blocks.all;
    // The tiles' padding is written by stores at the end of a row, and below the last row by the NOC.
    const double padding =
        !tilizes ? 0
                 : (row_bytes % (rows.tile_bytes / p150::kTileSide) == 0 ? 0 : rows_per_band * 5 * kPerTurn) +
                       (kSide - rows_per_band) * stride / p150::kZerosBytes * (of(kReadCommand) + kPerTurn);
    Pipeline pipeline{.blocks = blocks.busiest, .last_answer = write_trip(tilizes ? tiled : rows)};
    Traffic of_rows = traffic(blocks.all * rows_per_band, bytes, rows, tilizes, all_rows);
    Traffic of_tiles = tile_traffic(count, tiled, !tilizes);
    of_tiles.cycles *= 1 + (tiled.memory == MemoryKind::Dram ? kConvoy * unevenness(tiles, plan) : 0);
    if (plan.form == Form::Movement) {
        const double half = std::min(rows_per_band, kSide / 2);
        const double moves = move_rows(half, bytes, rows, tilizes);
        const double halves = issue(blocks.width, tiled.tile_bytes / 2.0, of(kNocCommand) + kPerAddress);
        pipeline.read = moves + halves + read_trip(tilizes ? rows : tiled) + padding / 2 +
                        local_copies(2 * blocks.width * half, 0) + 6 * kPerBlock;
        const bool one_half = !tilizes && rows_per_band <= kSide / 2;
        of_tiles.cycles /= one_half ? 2 : 1;
        pipeline.banks = bank_time(of_rows, of_tiles) * (one_half ? 1 : kAgainstTheFlow);
        return predict(pipeline);
    }
    if (!tilizes) {
        pipeline.read = kPerBlock + read_pages(blocks.width, tiled.tile_bytes, tiled);
        pipeline.compute = compute_latency() + blocks.width * unpack_time(tiled) +
                           kSide * (of(kUntilizeBandRow) + blocks.width * of(kUntilizeRow));
        pipeline.write = kPerBlock + move_rows(rows_per_band, bytes, rows, false);
    } else {
        pipeline.read = 2 * kPerBlock + padding + move_rows(rows_per_band, bytes, rows, true) + read_trip(rows);
        pipeline.compute = compute_latency() + blocks.width * (unpack_time(rows) + of(kSwapHalves)) + pack_time(tiled);
        pipeline.write = kPerBlock + write_pages(blocks.width, tiled.tile_bytes);
    }
    if (plan.form == Form::Staged) {
        const Extent part = largest_part(tiles, plan.parts);
        const double passes = part.width % plan.block == 0 ? 1 : 2;
        const double fetched = std::min<double>(staged_rows, part.height * rows_per_band);
        const double fetches = passes * std::ceil(part.height * rows_per_band / fetched);
        const double requests = std::min(fetched, kBanks);
        const double run = fetched / requests * page_bytes;
        pipeline.read = 2 * kPerBlock + padding + local_copies(rows_per_band, bytes) + requests * kPerAddress +
                        fetches / blocks.busiest * (kPerBlock + read_pages(requests, run, rows));
        of_rows = traffic(passes * plan.parts.width * all_rows / fetched * requests, run, rows, true, all_rows);
    }
    pipeline.banks = bank_time(of_rows, of_tiles);
    return predict(pipeline);
}

Cycles FillCost::operator()(const Plan& plan) const {
    const Blocks blocks = blocks_of(pieces, plan);
    const double filling = piece.tile_bytes / 256.0 * (of(kReadCommand) + kPerTurn) + of(kLocalTransfer);
    return predict({.blocks = blocks.busiest,
                    .write = write_pages(1, piece.tile_bytes) + kPerTurn,
                    .last_answer = filling + write_trip(piece),
                    .banks = bank_time({}, traffic(blocks.all, piece.tile_bytes, piece, false, pieces.height))});
}

Cycles CopyCost::operator()(const Plan& plan) const {
    const Blocks blocks = blocks_of(units, plan);
    return predict({.blocks = blocks.busiest,
                    .read = 2 * kPerBlock + read_pages(reads_per_unit, input.tile_bytes, input) +
                            write_pages(1, output.tile_bytes),
                    .last_answer = write_trip(output),
                    .banks = bank_time(tile_traffic(blocks.all * reads_per_unit, input, true),
                                       tile_traffic(blocks.all, output, false))});
}

Cycles StreamCost::operator()(const Plan& plan) const {
    const Blocks blocks = blocks_of({1, results}, plan);
    const double reads = blocks.width * reads_per_result;
    const double work = blocks.width * (fpu_calls * (unpack_time(input) + (reads_by_block ? 0 : 2 * of(kCbCall))) +
                                        sfpu_calls * kSfpuTile);
    // A reduction's stages overlap from batch to batch of its reads.
    const double batches = reads_by_block ? 1 : std::max(1.0, reads / args::kMaxBlock);
    const double barriers = reads_by_block ? 1 : std::min(1.0, reads / args::kMaxBlock + 1 / blocks.busiest);
    const double finish = compute_latency() + of(kUnpackInit) + of(kMathInit) + blocks.width * pack_time(output);
    return predict({.blocks = blocks.busiest * batches,
                    .read = issue(reads / batches, input.tile_bytes, of(kReadCommand) + 2 * kPerAddress) +
                            barriers * (kPerBlock + read_trip(input)),
                    .compute = (work + finish) / batches,
                    .write = kPerBlock + write_pages(blocks.width, output.tile_bytes),
                    .last_answer = write_trip(output),
                    .banks = bank_time(tile_traffic(static_cast<double>(results) * reads_per_result, input, true),
                                       tile_traffic(results, output, false))});
}

Cycles MatmulCost::operator()(const Plan& plan) const {
    const Extent block = plan.dest_block.value_or(Extent{});
    const Extent rounds = largest_part(largest_part(tiles, plan.parts), block);
    const auto steps = static_cast<double>(divide_up(depth, plan.block));
    const auto feed = [&](double count, uint32_t cores) {
        const double handshake = network_trip() + 2 * (of(kReservePath) + cores * of(kReservePerHop));
        return kPerBlock + read_pages(count * depth / steps, input.tile_bytes, input) +
               (cores == 1 ? 0 : handshake + flits(count * plan.block * input.tile_bytes));
    };
    const double results = block.height * block.width;
    const double reads =
        static_cast<double>(batches) * depth *
        (static_cast<double>(tiles.height) * rounds.width + static_cast<double>(tiles.width) * rounds.height);
    const double product = std::max(kSide / 2 * phases * of(kFpuInstruction), unpack_time(input));
    return predict(
        {.blocks = steps * batches * rounds.height * rounds.width,
         .read = std::max(feed(block.height, plan.parts.width),
                          feed(block.width, plan.parts.height) + write_pages(results, output.tile_bytes) / steps),
         .compute = compute_latency() + depth / steps * (results * product + of(kMatmulGap)),
         .last_answer = results * pack_time(output) + write_pages(results, output.tile_bytes) + write_trip(output),
         .banks = bank_time(tile_traffic(reads, input, true),
                            tile_traffic(static_cast<double>(batches) * tiles.height * tiles.width, output, false))});
}

}  // namespace tensim::ops

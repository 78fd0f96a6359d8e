#include "sim/machine/loader.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/arch/timing/movement.hpp"
#include "sim/memory/junk.hpp"
#include "sim/tensix/backlog.hpp"

namespace tensim {
namespace {

uint16_t packed_xy(NocCoord coord) { return static_cast<uint16_t>(coord.y << 6 | coord.x); }

void write_core_facts(Processor& processor, CoreCoord core, L1Addr semaphores) {
    const auto x = static_cast<uint8_t>(noc_coord_of(core).x);
    const auto y = static_cast<uint8_t>(noc_coord_of(core).y);
    auto facts = processor.load_local<CoreFacts>(processor.layout.core_facts);
    facts.rta_l1_base = processor.kernel.runtime_args.offset;
    facts.crta_l1_base = processor.kernel.common_runtime_args.offset;
    facts.sem_l1_base = semaphores.offset;
    facts.my_x = {x, x};
    facts.my_y = {y, y};
    facts.logical_x = static_cast<uint8_t>(core.x);
    facts.logical_y = static_cast<uint8_t>(core.y);
    facts.processor = processor.id.risc;
    processor.store_local(processor.layout.core_facts, facts);
}

void write_cb_interfaces(Processor& processor, const CoreLaunch& launch) {
    const unsigned shift = cb_address_shift(processor.id.risc);
    for (uint32_t index = 0; index < p150::kCbCount; ++index) {
        abi::CbInterface fifo{};
        if (const CbPlacement& cb = launch.cbs[index]; cb.page_bytes != 0) {
            fifo.fifo_size = cb.bytes >> shift;
            fifo.fifo_limit = (cb.base.offset + cb.bytes) >> shift;
            fifo.fifo_page_size = cb.page_bytes >> shift;
            fifo.fifo_num_pages = cb.pages();
            fifo.fifo_rd_ptr = fifo.fifo_wr_ptr = cb.base.offset >> shift;
        }
        processor.fifo(index) = fifo;
    }
}

void write_bank_tables(Processor& processor, const std::vector<CoreCoord>& l1_banks) {
    uint32_t dram_entry = processor.layout.dram_bank_to_noc_xy;
    uint32_t l1_entry = processor.layout.l1_bank_to_noc_xy;
    for (uint32_t noc = 0; noc < p150::kNocCount; ++noc) {
        for (uint32_t bank = 0; bank < p150::kDramBanks; ++bank, dram_entry += 2) {
            processor.store_local(dram_entry, packed_xy(dram_port(bank, noc)));
        }
        for (const CoreCoord core : l1_banks) {
            processor.store_local(l1_entry, packed_xy(noc_coord_of(core)));
            l1_entry += 2;
        }
    }
}

void load_kernel(Chip& chip, Processor& processor) {
    const KernelImage& image = *processor.kernel.image;
    const Risc risc = processor.id.risc;
    processor.layout = local_layout(risc, chip.memories.grid);
    processor.hart.pc = image.entry;
    if (image.globals_bytes > processor.layout.room()) {
        throw std::invalid_argument("a kernel's globals do not fit in local memory");
    }
    constexpr uint32_t kFirstLocalMemory = 256;  // Above the junk seeds of DRAM and L1.
    const uint32_t seed = kFirstLocalMemory + processor.id.core * p150::kRiscsPerCore + static_cast<uint32_t>(risc);
    processor.local.resize(p150::local_memory_bytes(risc));
    fill_with_junk(processor.local, seed, 0);
    std::fill_n(processor.local.begin(), image.globals_bytes, 0);
    std::copy(image.data.begin(), image.data.end(), processor.local.begin());
    for (size_t reg = 1; reg < processor.hart.x.size(); ++reg) {
        processor.hart.x[reg] =
            processor.load_local<uint32_t>(processor.layout.cb_interface + 4 * static_cast<uint32_t>(reg));
    }
    processor.hart.x[riscv::kSp] = processor.layout.stack_top;
}

void start(Chip& chip, Processor& processor) {
    processor.slowness = chip.jitter.now_and_then(timing::kSlowCall.cycles);
    for (NocClient& client : processor.nocs) {
        client.loopback_delay = chip.jitter.up_to(timing::kSlowLocalTransfer.cycles);
    }
    processor.state = Processor::State::Running;
    chip.resume(processor.id, chip.jitter.up_to(timing::kLateStart.cycles));
}

}  // namespace

void load_program(Chip& chip, const ProgramLaunch& program) {
    const Grid& grid = chip.memories.grid;
    const std::vector<CoreCoord> l1_banks = grid.l1_banks();
    chip.semaphores = program.semaphores;
    chip.timing_only = program.timing_only;
    chip.sfpu_programs = program.sfpu_programs ? program.sfpu_programs : std::make_shared<sfpu::ProgramCache>();
    chip.sfpu_programs->make_room();
    chip.jitter = Jitter(program.seed);
    for (uint32_t noc = 0; noc < p150::kNocCount; ++noc) {
        chip.fabrics[noc] = noc::Fabric(noc, chip.jitter.split());
    }
    chip.cores.resize(grid.cores());
    for (uint32_t index = 0; index < grid.cores(); ++index) {
        Core& core = chip.cores[index];
        const CoreLaunch& launch = program.cores.at(index);
        core.node = grid.worker(grid.core_at(index));
        core.keeps_to_clock = program.seed.has_value();  // A seed is meant to let races happen.
        core.coord = noc_coord_of(grid.core_at(index));
        for (uint32_t cb = 0; cb < p150::kCbCount; ++cb) {
            core.cbs[cb].placement = launch.cbs[cb];
        }
        for (size_t slot = 0; slot < p150::kRiscsPerCore; ++slot) {
            Processor& processor = core.processors[slot];
            const auto risc = static_cast<Risc>(slot);
            const std::optional<KernelLaunch>& kernel = launch.kernels[slot];
            processor.id = {static_cast<uint8_t>(index), risc};
            if (!kernel) {
                continue;
            }
            processor.kernel = *kernel;
            load_kernel(chip, processor);
            write_core_facts(processor, grid.core_at(index), program.semaphores);
            if (risc != Risc::Math) {
                write_cb_interfaces(processor, launch);
            }
            if (!is_compute(risc)) {
                write_bank_tables(processor, l1_banks);
            } else if (!core.engine) {
                core.engine = std::make_unique<tensix::Engine>(launch.compute);
                core.engine->timing_only = program.timing_only;
                if (program.crew != nullptr && !program.timing_only) {
                    core.engine->owned_backlog = std::make_shared<tensix::Backlog>(
                        *program.crew, core.engine->registers, chip.memories.l1[index]);
                    core.engine->backlog = core.engine->owned_backlog.get();
                }
            }
            start(chip, processor);
        }
    }
}

}  // namespace tensim

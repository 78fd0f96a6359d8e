#include "sim/tensix/batch.hpp"

#include <cstring>

namespace tensim::tensix {

void Batch::add(const TileOp& op, uint8_t* bytes) { jobs_.emplace_back(op, bytes); }

void Batch::add_landing(std::span<const uint8_t> from, uint8_t* to) { jobs_.emplace_back(from, to); }

uint8_t* Batch::keep_copy(std::span<const uint8_t> bytes) {
    uint8_t* copy = copies_.data() + used_;
    std::memcpy(copy, bytes.data(), bytes.size());
    used_ += round_up(bytes.size(), 64);
    return copy;
}

void Batch::run(Registers& registers, L1& l1) const {
    for (const Job& job : jobs_) {
        const auto* op = std::get_if<TileOp>(&job.work);
        if (op == nullptr) {
            const auto from = std::get<std::span<const uint8_t>>(job.work);
            std::memcpy(job.bytes, from.data(), from.size());
        } else if (const auto* unpack = std::get_if<Unpack>(op)) {
            unpack_from(*unpack, job.bytes, registers);
        } else if (const auto* pack = std::get_if<Pack>(op)) {
            pack_into(*pack, registers, job.bytes);
        } else {
            execute(*op, registers, l1);
        }
    }
}

void Batch::clear() {
    jobs_.clear();
    used_ = 0;
}

}  // namespace tensim::tensix

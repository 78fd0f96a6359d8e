// Operations of one engine that are put off, with the bytes that they will read.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/tensix/tile_op.hpp"

namespace tensim::tensix {

// As `run`, where `bytes` starts at the tile's address.
void unpack_from(const Unpack& op, const uint8_t* bytes, Registers& registers);
void pack_into(const Pack& op, const Registers& registers, uint8_t* bytes);

class Batch {
public:
    static constexpr size_t kMostBytes = size_t{32} << 10;

    Batch() {}  // NOLINT(*-member-init, *-use-equals-default): the bytes are written before they are read.

    // An unpack or a pack needs `bytes`, which must stay untouched until the batch has run.
    void add(const TileOp& op, uint8_t* bytes);
    void add_landing(std::span<const uint8_t> from, uint8_t* to);

    [[nodiscard]] bool has_room_for(size_t bytes) const { return used_ + bytes <= kMostBytes; }
    uint8_t* keep_copy(std::span<const uint8_t> bytes);

    // It reaches L1 only through the bytes that it was given.
    void run(Registers& registers, L1& l1) const;
    void clear();

private:
    struct Job {
        template <typename Work>
        Job(const Work& what, uint8_t* where) : work(what), bytes(where) {}

        std::variant<TileOp, std::span<const uint8_t>> work;  // An operation, or bytes to copy.
        uint8_t* bytes;
    };

    alignas(64) std::array<uint8_t, kMostBytes> copies_;
    size_t used_ = 0;
    std::vector<Job> jobs_;
};

}  // namespace tensim::tensix

// The first pass of an explanation: a record of what moved where, without the data.
#pragma once

#include <cstdint>
#include <deque>

#include "sim/machine/memories.hpp"
#include "sim/machine/observer.hpp"

namespace tensim::explain {

// Watches a whole run. Runs are repeatable, so a record has the same number in every pass.
class Pass : public Observer<BytesWritten>, public Observer<TileOpRun>, public Observer<CallMade> {
public:
    // After the host has written the program's arguments.
    virtual void begin_program(Memories& memories) = 0;
};

// Keeps as many of the latest records before `end` as its budget holds. Another pass can fetch those before them.
class Journal : public Pass {
public:
    enum class Kind : uint8_t { Program, Write, TileOp };

    explicit Journal(uint64_t end = UINT64_MAX) : end_(end) {}

    void begin_program(Memories& memories) override;
    void on(const BytesWritten& write) override;
    void on(const TileOpRun& run) override;
    void on(const CallMade& /*call*/) override {}

    [[nodiscard]] uint64_t first() const { return first_; }

    // Calls `visit(number)` for a program's start, and `visit(number, record)` for the others.
    template <typename Visit>
    void backwards(Visit visit) const {
        auto write = writes_.rbegin();
        auto op = ops_.rbegin();
        uint64_t number = first_ + kinds_.size();
        for (auto kind = kinds_.rbegin(); kind != kinds_.rend(); ++kind) {
            switch (*kind) {
                case Kind::Program: visit(--number); break;
                case Kind::Write: visit(--number, *write++); break;
                case Kind::TileOp: visit(--number, *op++); break;
            }
        }
    }

private:
    bool admit(Kind kind);

    uint64_t first_ = 0;
    uint64_t end_;
    std::deque<Kind> kinds_;
    std::deque<BytesWritten> writes_;
    std::deque<TileOpIssued> ops_;
};

}  // namespace tensim::explain

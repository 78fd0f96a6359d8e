// Builds the program of a call, once for each set of arguments.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include "sim/sfpu/program.hpp"

namespace tensim::sfpu {

class Routine;

enum class Thread : uint8_t { Math, Pack };

// Where `Constants` has a thread's step.
constexpr size_t step_index(Thread thread) { return kConstantRegisters + static_cast<size_t>(thread); }

// An API call that runs on the vector unit.
struct Entry {
    std::string_view name;  // A literal.
    void (*build)(Routine&);
    Thread thread = Thread::Math;
};

// All that a program depends on.
struct Request {
    std::array<uint32_t, 12> arguments{};
    Constants constants{};
    numerics::DestWidth width = numerics::DestWidth::Bits16;
    bool math_approx_mode = false;

    bool operator==(const Request&) const = default;
};

using L1Reader = std::function<std::span<const uint8_t>(uint32_t address, uint32_t bytes)>;

// Its text goes on from the name of the call: "with stochastic rounding".
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class ProgramCache {
public:
    std::shared_ptr<const Program> get(const Entry& entry, const Request& request, const L1Reader& read_l1);

    // Between two launches. Old programs then give up their tables, if a new one might get none.
    void make_room();

private:
    struct Hash {
        size_t operator()(const Request& request) const;
    };

    struct Shelf {
        size_t arguments = 0;  // Registers past these hold leftovers, which must not tell requests apart.
        std::unordered_map<Request, std::shared_ptr<const Program>, Hash> programs;
    };

    std::unordered_map<const Entry*, Shelf> shelves_;
    size_t steps_ = 0;
};

}  // namespace tensim::sfpu

// A Metalium program while it is being put together.
#pragma once

#include <deque>

#include "runtime/metalium/chip.hpp"
#include "tensim/metalium/program.hpp"

namespace tensim::metalium {

struct KernelState {
    KernelSpec spec;  // Complete but for the unnamed runtime arguments.
    metal::CoreRangeSet cores;
    std::map<metal::CoreCoord, Words> words{};
    Words common{};
    std::vector<std::vector<metal::RuntimeArgsData>> views{};  // Of `words`, by x and then y.
    metal::RuntimeArgsData common_view{};
    std::map<metal::CoreCoord, Named<uint32_t>> named{};
};

struct CbState {
    metal::CoreRangeSet cores;
    metal::CircularBufferConfig config;
};

struct SemaphoreState {
    uint32_t id;
    metal::CoreRangeSet cores;
    uint32_t initial;
};

// What a Metal 2.0 kernel has declared that it needs.
struct ArgumentSchema {
    metal::KernelHandle kernel = 0;
    std::vector<std::string> names{};
    std::vector<std::string> common_names{};
    uint32_t varargs = 0;
    uint32_t common_varargs = 0;
};

// Callers keep references into the deques.
struct ProgramState {
    std::deque<KernelState> kernels;
    std::deque<CbState> cbs;
    std::vector<SemaphoreState> semaphores;
    std::vector<std::shared_ptr<metal::Buffer>> kept;
    std::map<std::string, ArgumentSchema> schemas;
    bool awaits_arguments = false;

    [[nodiscard]] Program describe(std::string_view call) const;
};

}  // namespace tensim::metalium

#include "sim/sfpu/program_cache.hpp"

#include "sim/sfpu/cost.hpp"
#include "sim/sfpu/plan.hpp"
#include "sim/sfpu/routine.hpp"

namespace tensim::sfpu {
namespace {

// A scalar that changes with every call would otherwise fill the host's memory.
constexpr size_t kMaxCachedSteps = 100'000;

Request first_arguments(Request request, size_t count) {
    std::fill(request.arguments.begin() + static_cast<ptrdiff_t>(count), request.arguments.end(), 0);
    return request;
}

}  // namespace

size_t ProgramCache::Hash::operator()(const Request& request) const {
    uint64_t hash = 0;
    for (const uint32_t argument : request.arguments) {
        hash = (hash + argument) * 0x9E37'79B9'7F4A'7C15;
    }
    return hash ^ hash >> 32;
}

void ProgramCache::make_room() {
    if (tables_are_scarce()) {
        *this = {};
    }
}

std::shared_ptr<const Program> ProgramCache::get(const Entry& entry, const Request& request, const L1Reader& read_l1) {
    if (steps_ > kMaxCachedSteps) {
        *this = {};
    }
    Shelf& shelf = shelves_[&entry];
    if (const auto found = shelf.programs.find(first_arguments(request, shelf.arguments));
        found != shelf.programs.end()) {
        return found->second;
    }
    Routine routine(request, read_l1);
    entry.build(routine);
    auto program = std::make_shared<Program>(routine.take_program());
    program->cycles = cycles_of_call(entry, *program);
    if (routine.arguments_read() > shelf.arguments) {
        shelf = {routine.arguments_read(), {}};
    }
    if (!routine.has_read_l1()) {
        shelf.programs.emplace(first_arguments(request, shelf.arguments), program);
        steps_ += program->steps.size() + 1;
    }
    return program;
}

}  // namespace tensim::sfpu

#include "sim/sfpu/library/sweep.hpp"

namespace tensim::sfpu {
namespace {

constexpr uint32_t kEntriesPerFace = 8;
constexpr uint32_t kMaxIterations = 512;

}  // namespace

void sweep(Routine& r, const Sweep& shape, const std::function<void()>& body) {
    const uint32_t step = r.stepping(shape.thread);
    if (shape.iterations > kMaxIterations) {
        Routine::refuse("with more iterations than DEST has entries");
    }
    const Indices faces = faces_of(shape.vector_mode);
    if (step == shape.entries && (faces.size() == 1 || shape.iterations * step <= faces[1] * kEntriesPerFace)) {
        r.cover(shape.vector_mode, shape.iterations * step);
        body();
        return;
    }
    for (const uint32_t face : faces) {
        for (uint32_t iteration = 0; iteration < shape.iterations; ++iteration) {
            const uint32_t first = face * kEntriesPerFace + iteration * step;
            Indices elements(size_t{shape.entries} * numerics::kSfpuLanes);
            for (uint32_t lane = 0; lane < elements.size(); ++lane) {
                elements[lane] = element_of_lane(first + lane / numerics::kSfpuLanes, lane % numerics::kSfpuLanes);
            }
            r.cover(std::move(elements));
            body();
        }
    }
}

}  // namespace tensim::sfpu

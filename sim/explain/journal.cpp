#include "sim/explain/journal.hpp"

namespace tensim::explain {

bool Journal::admit(Kind kind) {
    constexpr size_t kBudgetBytes = size_t{128} << 20;
    if (first_ + kinds_.size() == end_) {
        return false;
    }
    while (writes_.size() * sizeof(BytesWritten) + ops_.size() * sizeof(TileOpIssued) > kBudgetBytes) {
        if (kinds_.front() == Kind::Write) {
            writes_.pop_front();
        } else if (kinds_.front() == Kind::TileOp) {
            ops_.pop_front();
        }
        kinds_.pop_front();
        ++first_;
    }
    kinds_.push_back(kind);
    return true;
}

void Journal::begin_program(Memories& /*memories*/) { admit(Kind::Program); }

void Journal::on(const BytesWritten& write) {
    if (admit(Kind::Write)) {
        writes_.push_back(write);
    }
}

void Journal::on(const TileOpRun& run) {
    if (run.done && admit(Kind::TileOp)) {
        ops_.push_back(run.issued);
    }
}

}  // namespace tensim::explain

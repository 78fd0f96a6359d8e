#include <vector>

#include "sim/machine/api_rows.hpp"

namespace tensim {
namespace {

// Every `ecall` looks here, so the rows are found by the low bits of their hashed names.
class Table {
public:
    Table() {
        for (const auto group : {
                 calls::control_rows,     calls::cb_rows,       calls::noc_rows,         calls::inline_rows,
                 calls::sync_rows,        calls::mailbox_rows,  calls::print_rows,       calls::config_rows,
                 calls::dest_rows,        calls::copy_rows,     calls::pack_rows,        calls::tilize_rows,
                 calls::untilize_rows,    calls::eltwise_rows,  calls::matmul_rows,      calls::few_rows_matmul_rows,
                 calls::hadamard_rows,    calls::reduce_rows,   calls::sdpa_rows,        calls::sdpa_matmul_rows,
                 calls::fused_rows,       calls::top_k_xl_rows, calls::gate_rows,        calls::sfpu_rows,
                 calls::vector_code_rows, calls::llk_rows,      calls::tensix_sync_rows,
             }) {
            const std::span<const ApiCall> rows = group();
            rows_.insert(rows_.end(), rows.begin(), rows.end());
        }
        for (const ApiCall& row : rows_) {
            buckets_[bucket_of(row.id)] = &row;
        }
    }

    [[nodiscard]] std::span<const ApiCall> rows() const { return rows_; }
    [[nodiscard]] const ApiCall* find(abi::Call id) const { return buckets_[bucket_of(id)]; }

private:
    static constexpr size_t kBuckets = 8192;

    [[nodiscard]] size_t bucket_of(abi::Call id) const {
        size_t bucket = static_cast<size_t>(id) % kBuckets;
        while (buckets_[bucket] != nullptr && buckets_[bucket]->id != id) {
            bucket = (bucket + 1) % kBuckets;
        }
        return bucket;
    }

    std::vector<ApiCall> rows_;
    std::array<const ApiCall*, kBuckets> buckets_{};
};

const Table& table() {
    static const Table table;
    return table;
}

}  // namespace

std::span<const ApiCall> api_calls() { return table().rows(); }

const ApiCall* find_call(abi::Call id) { return table().find(id); }

void CallContext::require_real(L1Addr address, uint32_t bytes) const {
    if (chip.timing_only && !processor.follower->is_defined(address.offset, bytes)) {
        throw depends_on_skipped_data(std::string(call.name) + " depends");
    }
}

}  // namespace tensim

// The groups of rows that make up the table of API calls.
#pragma once

#include <span>

#include "sim/machine/api.hpp"

namespace tensim::calls {

std::span<const ApiCall> control_rows();
std::span<const ApiCall> cb_rows();
std::span<const ApiCall> noc_rows();
std::span<const ApiCall> inline_rows();
std::span<const ApiCall> sync_rows();
std::span<const ApiCall> mailbox_rows();
std::span<const ApiCall> print_rows();

// All three compute threads make these calls, and each does its own share.
std::span<const ApiCall> config_rows();
std::span<const ApiCall> dest_rows();
std::span<const ApiCall> copy_rows();
std::span<const ApiCall> pack_rows();
std::span<const ApiCall> tilize_rows();
std::span<const ApiCall> untilize_rows();
std::span<const ApiCall> eltwise_rows();
std::span<const ApiCall> matmul_rows();
std::span<const ApiCall> few_rows_matmul_rows();
std::span<const ApiCall> hadamard_rows();
std::span<const ApiCall> reduce_rows();
std::span<const ApiCall> sdpa_rows();
std::span<const ApiCall> sdpa_matmul_rows();
std::span<const ApiCall> fused_rows();
std::span<const ApiCall> top_k_xl_rows();
std::span<const ApiCall> gate_rows();
std::span<const ApiCall> sfpu_rows();
std::span<const ApiCall> vector_code_rows();
std::span<const ApiCall> tensix_sync_rows();

// Each of these is one thread's share of a call above.
std::span<const ApiCall> llk_rows();

}  // namespace tensim::calls

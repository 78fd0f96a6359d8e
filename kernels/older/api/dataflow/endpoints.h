#pragma once

#include_next "api/dataflow/endpoints.h"

namespace experimental {

using UnicastEndpoint TENSIM_REMOVED("`UnicastEndpoint`, outside `experimental`") = ::UnicastEndpoint;
using MulticastEndpoint TENSIM_REMOVED("`MulticastEndpoint`, outside `experimental`") = ::MulticastEndpoint;
using AllocatorBankType TENSIM_REMOVED("`AllocatorBankType`, outside `experimental`") = ::AllocatorBankType;
using ::AllocatorBank;
TENSIM_UNSCOPED(AllocatorBankType, L1)
TENSIM_UNSCOPED(AllocatorBankType, DRAM)

}  // namespace experimental

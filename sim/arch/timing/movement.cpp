#include "sim/arch/timing/movement.hpp"

namespace tensim::timing {

constexpr std::string_view kNocManual = "tt-isa-documentation, BlackholeA0/NoC/README.md";

constexpr Param kCbCall{{12}, Basis::Assumed, "a register load and a few instructions"};
constexpr Param kNocCommand{{30}, Basis::Assumed, "a status load and six register stores"};
constexpr Param kStatefulNocCommand{{18}, Basis::Assumed, "a status load and three register stores"};
constexpr Param kPoll{{10}, Basis::Assumed, "one turn of a polling loop"};
constexpr Param kRuntimeArgument{{1}, Basis::Assumed, "work that a constant argument folds away"};
constexpr Param kRouterHop{{9}, Basis::Documented, kNocManual};
constexpr Param kEnterNetwork{{5}, Basis::Documented, kNocManual};
constexpr Param kLeaveNetwork{{5}, Basis::Documented, kNocManual};
constexpr Param kLocalTransfer{{65}, Basis::Assumed, "tt-npe, device_models/blackhole.hpp"};
constexpr Param kL1Service{{45}, Basis::Assumed, "a local read, less entering and leaving twice"};
constexpr Param kDramLatency{{150}, Basis::Assumed, "unpublished; typical of GDDR6"};
constexpr Param kDramPer64KiB{{1383}, Basis::Documented, "card specification: 64 GB/s for each bank"};
constexpr Param kLateStart{{1000}, Basis::Assumed, "cores are started one after another, with cold caches"};
constexpr Param kSlowCall{{200}, Basis::Assumed, "instruction cache misses and conflicts in L1"};
constexpr Param kSlowSend{{200}, Basis::Assumed, "back-pressure while a packet leaves"};
constexpr Param kCongestion{{600}, Basis::Assumed, "other traffic on the route"};
constexpr Param kSlowLocalTransfer{{200}, Basis::Assumed, "conflicts in L1"};
constexpr Param kDramRefresh{{400}, Basis::Assumed, "a refresh, or a closed row"};

}  // namespace tensim::timing

// The ends of a transfer that are given by plain numbers.
#pragma once

#include "api/dataflow/noc.h"

struct UnicastEndpoint {
    TENSIM_API uint64_t get_noc_unicast_addr(uint32_t noc_x, uint32_t noc_y, uint32_t addr, uint8_t noc) const {
        return get_noc_addr(noc_x, noc_y, addr, noc);
    }
};

struct PrecomposedUnicastEndpoint {};

struct MulticastEndpoint {
    TENSIM_API uint64_t get_noc_multicast_addr(uint32_t noc_x_start, uint32_t noc_y_start, uint32_t noc_x_end,
                                               uint32_t noc_y_end, uint32_t addr, uint8_t noc) const {
        return ::get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end, addr, noc);
    }
};

enum class AllocatorBankType { L1, DRAM };

template <AllocatorBankType bank_type>
struct AllocatorBank {
    TENSIM_API uint64_t get_noc_addr_from_bank_id(uint32_t bank_id, uint32_t addr, uint8_t noc) const {
        return ::get_noc_addr_from_bank_id<(bank_type == AllocatorBankType::DRAM)>(bank_id, addr, noc);
    }
};

namespace tensim {

struct CoreArgs {
    uint32_t noc_x{};
    uint32_t noc_y{};
    uint32_t addr{};

    TENSIM_API uint64_t locate(const UnicastEndpoint& end, uint8_t noc) const {
        return end.get_noc_unicast_addr(noc_x, noc_y, addr, noc);
    }
};

struct AddressArgs {
    uint64_t noc_addr{};

    TENSIM_API uint64_t locate(const PrecomposedUnicastEndpoint& /*end*/, uint8_t /*noc*/) const { return noc_addr; }
};

struct BankArgs {
    uint32_t bank_id{};
    uint32_t addr{};

    template <typename Bank>
    TENSIM_API uint64_t locate(const Bank& bank, uint8_t noc) const {
        return bank.get_noc_addr_from_bank_id(bank_id, addr, noc);
    }
};

}  // namespace tensim

template <>
struct noc_traits_t<UnicastEndpoint> : tensim::RemoteTraits<tensim::CoreArgs> {};

template <>
struct noc_traits_t<PrecomposedUnicastEndpoint> : tensim::RemoteTraits<tensim::AddressArgs> {};

template <AllocatorBankType bank_type>
struct noc_traits_t<AllocatorBank<bank_type>> : tensim::RemoteTraits<tensim::BankArgs> {};

template <>
struct noc_traits_t<MulticastEndpoint> {
    struct dst_args_mcast_type {
        uint32_t noc_x_start{};
        uint32_t noc_y_start{};
        uint32_t noc_x_end{};
        uint32_t noc_y_end{};
        uint32_t addr{};
    };

    template <Noc::AddressType kType>
    TENSIM_API static uint64_t dst_addr_mcast(const MulticastEndpoint& end, const Noc& noc,
                                              const dst_args_mcast_type& args) {
        return end.get_noc_multicast_addr(args.noc_x_start, args.noc_y_start, args.noc_x_end, args.noc_y_end, args.addr,
                                          noc.get_noc_id());
    }
};

// The NOC's sizes, and the layout of its addresses. Its registers are not modelled.
#pragma once

#define NUM_NOCS 2
#define NOC_WORD_BYTES 64
#define NOC_MAX_BURST_WORDS 256
#define NOC_MAX_BURST_SIZE 16384
#define NOC_MAX_TRANSACTION_ID 15
#define NOC_MAX_TRANSACTION_ID_COUNT 255
#define NOC_REG_SPACE_START_ADDR 0xFF000000

#define L1_ALIGNMENT 16UL
#define DRAM_ALIGNMENT 64UL
#define PCIE_ALIGNMENT 64UL
#define LOG_BASE_2_OF_L1_ALIGNMENT 4
#define LOG_BASE_2_OF_DRAM_ALIGNMENT 6
#define NOC_L1_READ_ALIGNMENT_BYTES 16
#define NOC_L1_WRITE_ALIGNMENT_BYTES 16
#define NOC_DRAM_READ_ALIGNMENT_BYTES 64
#define NOC_DRAM_WRITE_ALIGNMENT_BYTES 16
#define NOC_PCIE_READ_ALIGNMENT_BYTES 64
#define NOC_PCIE_WRITE_ALIGNMENT_BYTES 16

#define VIRTUAL_TENSIX_START_X 1
#define VIRTUAL_TENSIX_START_Y 2
#define COORDINATE_VIRTUALIZATION_ENABLED 1

#define NOC_ADDR_LOCAL_BITS 36
#define NOC_ADDR_NODE_ID_BITS 6
#define NOC_NODE_ID_MASK 63ULL
#define NOC_XY_ENCODING(x, y) (static_cast<uint32_t>(y) << 6 | static_cast<uint32_t>(x))
#define NOC_XY_ADDR(x, y, addr) (uint64_t{NOC_XY_ENCODING(x, y)} << 36 | static_cast<uint64_t>(addr))
#define NOC_MULTICAST_ADDR(x_start, y_start, x_end, y_end, addr) \
    (uint64_t{NOC_XY_ENCODING(x_start, y_start)} << 48 | NOC_XY_ADDR(x_end, y_end, addr))
#define NOC_UNICAST_ADDR_X(addr) ((addr) >> 36 & NOC_NODE_ID_MASK)
#define NOC_UNICAST_ADDR_Y(addr) ((addr) >> 42 & NOC_NODE_ID_MASK)

// Workers have the same coordinates on both NOCs.
#define NOC_X(x) (x)
#define NOC_Y(y) (y)
#define DYNAMIC_NOC_X(noc, x) (x)
#define DYNAMIC_NOC_Y(noc, y) (y)

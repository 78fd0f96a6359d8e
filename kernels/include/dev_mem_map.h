// The fixed parts of L1. They are macros, as on the card, where `#if` can see them.
#pragma once

#define MEM_L1_BASE 0
#define MEM_L1_SIZE (1536 * 1024)
#define MEM_ZEROS_BASE 0x34E0
#define MEM_ZEROS_SIZE 512

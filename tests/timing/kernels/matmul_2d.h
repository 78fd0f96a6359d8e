// The sizes of a matmul over a grid of cores, in tiles. A core's share of the output is made one block at a time.
#pragma once

#include "api/compile_time_args.h"

constexpr uint32_t kK = get_compile_time_arg_val(0);
constexpr uint32_t kN = get_compile_time_arg_val(1);
constexpr uint32_t kShareHeight = get_compile_time_arg_val(2);
constexpr uint32_t kShareWidth = get_compile_time_arg_val(3);
constexpr uint32_t kHeight = get_compile_time_arg_val(4);
constexpr uint32_t kWidth = get_compile_time_arg_val(5);
constexpr uint32_t kDepth = get_compile_time_arg_val(6);
constexpr uint32_t kSubHeight = get_compile_time_arg_val(7);
constexpr uint32_t kSubWidth = get_compile_time_arg_val(8);
constexpr uint32_t kTileBytes = get_compile_time_arg_val(9);
constexpr bool kSharded = get_compile_time_arg_val(10) != 0;  // A and the output. Otherwise they are in DRAM.
constexpr uint32_t kColumns = get_compile_time_arg_val(11);   // Of cores.
constexpr uint32_t kRows = get_compile_time_arg_val(12);
constexpr uint32_t kFirstAccessor = 13;

constexpr uint32_t kSubblock = kSubHeight * kSubWidth;
enum Cb : uint32_t { kA = 0, kB = 1, kShard = 2, kOut = 16, kPartial = 24 };

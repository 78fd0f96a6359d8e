// The functions that tt-metal declares in this header, family by family.
#pragma once

#include "api/compute/common_globals.h"
#include "tensim/compute/across_lanes.h"
#include "tensim/compute/heaviside.h"
#include "tensim/compute/scalar_max_min.h"
#include "tensim/compute/signs.h"
#include "tensim/compute/transcendental.h"
#include "llk_io_pack.h"
#include "llk_io_unpack.h"
#include "llk_math_binary_api.h"
#include "llk_math_matmul_api.h"
#include "llk_math_reduce_api.h"
#include "llk_math_unary_datacopy_api.h"
#include "llk_unpack_AB_api.h"
#include "llk_unpack_AB_matmul_api.h"
#include "llk_unpack_A_api.h"
#include "llk_unpack_tilize_api.h"

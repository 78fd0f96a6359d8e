#pragma once

#include "llk_defs.h"

enum class p_dim_stride_target { IGNORE, FACE_ROW_MAJOR };

TENSIM_UNMODELLED(_llk_unpack_reconfig_data_format_srca_impl_)

#pragma once

#ifdef TRISC_PACK
#include "cpack_common.h"
#include "tensim/compute/llk.h"

using namespace ckernel::packer;

template <DstSync Dst, bool is_fp32_dest_acc_en>
TENSIM_API void _llk_pack_dest_section_done_() {
    tensim::refuse_if(Dst != DST_SYNC_MODE, "`_llk_pack_dest_section_done_` with another sync mode than the kernel's");
    tensim::dest_call<is_fp32_dest_acc_en>("llk_pack_dest_section_done"_call);
}
#endif

// Reads one sharded tensor, whose last shards hold padding, through every form of its argument words.
#include "api/core_local_mem.h"
#include "api/tensor/noc_traits.h"
#include "workspace.h"

namespace {

constexpr auto kAtRunTime = TensorAccessorArgs<kOutArgs.next_compile_time_args_offset(), 0>();
constexpr auto kShapesAtRunTime = TensorAccessorArgs<kAtRunTime.next_compile_time_args_offset()>(9);
constexpr auto kContiguous = TensorAccessorArgs<kShapesAtRunTime.next_compile_time_args_offset(), 13>();
constexpr auto kPageAtRunTime = TensorAccessorArgs<kContiguous.next_compile_time_args_offset(), 16>();

template <typename Accessor>
void describe(Workspace& w, const Accessor& tensor) {
    const auto& spec = tensor.dspec();
    w.log_all(spec.rank(), spec.num_banks(), spec.tensor_volume(), spec.shard_volume(), spec.num_shards(),
              spec.tensor_shape()[0], spec.shard_shape()[0], spec.tensor_strides()[0], spec.shard_strides()[0],
              spec.shard_grid()[0], spec.shard_grid_strides()[0], spec.packed_xy_coords()[1],
              tensor.get_aligned_page_size());
    for (const uint32_t page : {0, 4, 9}) {
        const auto place = tensor.get_bank_and_offset(page);
        w.log_all(place.bank_id, place.bank_page_offset, tensor.is_local_page(page), tensor.get_noc_addr(page) >> 32);
    }
    w.fetch(tensor.get_noc_addr(std::array<uint32_t, 2>{3, 1}));
    w.fetch(tensor.get_shard_noc_addr(std::array<uint32_t, 2>{1, 0}));
}

}  // namespace

void kernel_main() {
    Workspace w;
    const Noc noc;
    const auto fixed = TensorAccessor(kInArgs, w.in);
    describe(w, fixed);
    describe(w, TensorAccessor(kAtRunTime, w.in));
    describe(w, TensorAccessor(kShapesAtRunTime, w.in));
    const auto contiguous = TensorAccessor(kContiguous, w.in);
    for (uint32_t page = 0; page < 10; ++page) {
        w.log_all(contiguous.get_bank_and_offset(page).bank_id, contiguous.get_bank_and_offset(page).bank_page_offset);
    }
    w.log_all(kAtRunTime.next_common_runtime_args_offset(), kShapesAtRunTime.num_common_runtime_args(),
              kContiguous.num_compile_time_args(), kPageAtRunTime.num_compile_time_args(), kAtRunTime.get_rank(),
              kAtRunTime.get_num_banks(), TensorAccessor(kPageAtRunTime, 0).get_aligned_page_size(),
              fixed.is_local_shard(0), fixed.is_local_shard(1), fixed.is_local_bank(w.x, w.y),
              fixed.is_local_addr(fixed.get_noc_addr(0)), fixed.get_bank_base_address() - w.in);

    for (const auto& page : fixed.shard_pages(3)) {
        w.log_all(page.page_id(), page.shard_id(), page.page_in_shard());
        noc.async_read(page, CoreLocalMem<uint32_t>(w.slot()), kSlot, {}, {});
    }
    for (const auto& shard : fixed.strided_shard_pages()) {
        w.log(shard.begin()->page_id());
    }
    for (const auto& page : fixed.strided_pages()) {
        w.log(page.noc_addr() - w.in);
    }
    const auto pages = fixed.pages(2, 9);
    for (auto page = pages.begin(); page < pages.end(); page += 3) {
        w.fetch(page->noc_addr());
    }

    const uint32_t shard = w.slot();
    w.slots += 2;
    noc_async_read_shard(1, fixed, shard);
    noc_async_read_barrier();
    noc_async_write_shard(2, fixed, shard);
    noc_async_write_barrier();
    noc.async_read(ShardView(fixed), CoreLocalMem<uint32_t>(w.slot()), kSlot, {.shard_id = 2, .offset_bytes = kSlot},
                   {});
    noc.async_read_barrier();

    const auto tensors = make_tensor_accessor_tuple(make_tensor_accessor_args_tuple<2, 0>(), 0);
    w.fetch(make_abstract_tensor_accessor_wrappers(tensors)[0].get_noc_addr(1));
    w.show();
}

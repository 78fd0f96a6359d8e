find_package(hwy 1.0 REQUIRED)

# Pure functions on bits, which can be used alone.
file(GLOB numerics_sources CONFIGURE_DEPENDS numerics/*.cpp)
add_library(tensim_numerics STATIC ${numerics_sources})
target_include_directories(tensim_numerics PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tensim_numerics PRIVATE hwy::hwy)

file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sim_sources ${numerics_sources})
add_library(tensim_sim STATIC ${sim_sources})
target_link_libraries(tensim_sim PUBLIC tensim_numerics fmt::fmt)
target_compile_options(tensim_sim PRIVATE -fno-jump-tables) # For the reason in numerics/call_site.hpp.
tensim_precompile_headers(tensim_sim)
tensim_optimise_lightly(sfpu/library/*.cpp)

# A run spends its time in many small functions of these.
set_target_properties(tensim_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
tensim_compile_together(scheduler "" arch/grid.cpp arch/timing/movement.cpp arch/timing/processor.cpp memory/dram.cpp
                        noc/*.cpp riscv/stores.cpp)
tensim_compile_together(scheduler machine/ call_cache.cpp cb_calls.cpp chip.cpp deferred_writes.cpp local_reads.cpp
                        machine.cpp noc_calls.cpp noc_commands.cpp sync_calls.cpp transfers.cpp)
tensim_compile_together(compute "" arch/timing/compute.cpp)
tensim_compile_together(compute machine/compute/ copy_calls.cpp copying.cpp dest_calls.cpp eltwise_calls.cpp
                        fpu_operands.cpp matmul_calls.cpp operands.cpp pack_calls.cpp packing.cpp sfpu_calls.cpp sources.cpp)
tensim_compile_together(compute tensix/ data_side.cpp matrix_unit.cpp moves.cpp packer.cpp pipeline.cpp unpacker.cpp
                        written_rows.cpp)
tensim_compile_together(checks checks/ *.cpp data/data_check.cpp data/shadow.cpp data/tiles.cpp order/clock.cpp
                        order/open_transfers.cpp order/order.cpp order/race_*.cpp order/shared_*.cpp)

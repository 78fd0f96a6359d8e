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
tensim_precompile_headers(tensim_sim)
tensim_optimise_lightly(sfpu/library/*.cpp)

find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS sim/*.cpp runtime/*.cpp)
add_executable(tensim_tests ${test_sources})
target_compile_definitions(tensim_tests PRIVATE TENSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                TENSIM_TEST_CACHE="${PROJECT_BINARY_DIR}/kernel-cache")
target_link_libraries(tensim_tests PRIVATE tensim_runtime hwy::hwy GTest::gtest_main)
gtest_discover_tests(tensim_tests DISCOVERY_MODE PRE_TEST)

# These see only what is installed for C++ programs.
file(GLOB metalium_sources CONFIGURE_DEPENDS metalium/*.cpp)
add_executable(tensim_metalium_tests ${metalium_sources})
target_link_libraries(tensim_metalium_tests PRIVATE tensim::metalium GTest::gtest_main)
gtest_discover_tests(tensim_metalium_tests DISCOVERY_MODE PRE_TEST)

find_package(benchmark QUIET)
if(benchmark_FOUND)
    add_executable(tensim_bench EXCLUDE_FROM_ALL bench/inner_loops.cpp)
    target_link_libraries(tensim_bench PRIVATE tensim_sim hwy::hwy benchmark::benchmark)
endif()

tensim_precompile_headers(tensim_tests <gtest/gtest.h>)
tensim_optimise_lightly(sim/*.cpp runtime/*.cpp metalium/*.cpp)

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(TENSIM_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(TENSIM_DWARF_INCLUDE libdwarf.h PATH_SUFFIXES libdwarf libdwarf-0 libdwarf-2 REQUIRED)
find_library(TENSIM_DWARF_LIBRARY dwarf REQUIRED)
include(cmake/find_zig.cmake)

set(kernels ${PROJECT_SOURCE_DIR}/kernels)
file(GLOB_RECURSE device_files CONFIGURE_DEPENDS RELATIVE ${kernels} ${kernels}/*.h ${kernels}/*.hpp ${kernels}/startup/*.cpp
     ${kernels}/*.ld ${kernels}/*.txt)
list(TRANSFORM device_files PREPEND ${kernels}/ OUTPUT_VARIABLE device_paths)
add_custom_command(
    OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${kernels} "-DFILES=${device_files}" -DOUTPUT=embedded_files.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${device_paths} cmake/embed.cmake
    COMMENT "Embedding the kernel headers"
    VERBATIM)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM runtime_sources ${cli_sources})
add_library(tensim_runtime STATIC ${runtime_sources} embedded_files.cpp)
target_include_directories(tensim_runtime SYSTEM PRIVATE ${TENSIM_XXHASH_INCLUDE} ${TENSIM_DWARF_INCLUDE})
target_link_libraries(tensim_runtime PUBLIC tensim_sim nlohmann_json::nlohmann_json
                      PRIVATE Boost::headers Threads::Threads ${TENSIM_DWARF_LIBRARY})
# Boost 1.74 does not see that libc++ has dropped std::result_of.
target_compile_definitions(tensim_runtime PRIVATE BOOST_ASIO_HAS_STD_INVOKE_RESULT)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_source_files_properties(compiler/toolchain.cpp PROPERTIES COMPILE_DEFINITIONS TENSIM_DEFAULT_ZIG="${TENSIM_ZIG}")

add_executable(tensim ${cli_sources})
target_compile_definitions(tensim PRIVATE TENSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tensim PRIVATE tensim_runtime CLI11::CLI11 Threads::Threads)

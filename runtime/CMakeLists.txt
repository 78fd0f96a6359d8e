find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(TENSIM_XXHASH_INCLUDE xxhash.h REQUIRED)
find_path(TENSIM_DWARF_INCLUDE libdwarf.h PATH_SUFFIXES libdwarf libdwarf-0 libdwarf-2 REQUIRED)
find_library(TENSIM_DWARF_LIBRARY dwarf REQUIRED)
include(cmake/find_zig.cmake)

# Generates FUNCTION.cpp, which holds the files below FOLDER that match the remaining arguments.
function(embed function folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
    list(FILTER files EXCLUDE REGEX ^ops/) # The library of kernels is embedded apart from the API.
    list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    add_custom_command(
        OUTPUT ${function}.cpp
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFILES=${files}" -DFUNCTION=${function} -DOUTPUT=${function}.cpp
                -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${paths} cmake/embed.cmake
        VERBATIM)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
embed(embedded_files ${PROJECT_SOURCE_DIR}/kernels *.h *.hpp startup/*.cpp *.ld *.txt)
embed(library_files ${PROJECT_SOURCE_DIR}/kernels/ops *.h *.cpp)
embed(host_files ${CMAKE_CURRENT_SOURCE_DIR} cli/starter/*.in backend/*.py profile/page/*)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM runtime_sources ${cli_sources})
list(FILTER runtime_sources EXCLUDE REGEX "/runtime/(metalium|python)/[^/]*$")
add_library(tensim_runtime STATIC ${runtime_sources} embedded_files.cpp library_files.cpp host_files.cpp)
target_include_directories(tensim_runtime SYSTEM PRIVATE ${TENSIM_XXHASH_INCLUDE} ${TENSIM_DWARF_INCLUDE})
target_link_libraries(tensim_runtime PUBLIC tensim_sim nlohmann_json::nlohmann_json
                      PRIVATE Boost::headers Threads::Threads ${TENSIM_DWARF_LIBRARY} ${CMAKE_DL_LIBS})
# Boost 1.74 does not see that libc++ has dropped std::result_of.
target_compile_definitions(tensim_runtime PRIVATE BOOST_ASIO_HAS_STD_INVOKE_RESULT)
set_source_files_properties(compiler/toolchain.cpp PROPERTIES COMPILE_DEFINITIONS TENSIM_DEFAULT_ZIG="${TENSIM_ZIG}")

add_executable(tensim ${cli_sources})
target_compile_definitions(tensim PRIVATE TENSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(tensim PRIVATE tensim_runtime CLI11::CLI11 Threads::Threads)

tensim_precompile_headers(tensim_runtime)
tensim_precompile_headers(tensim)
tensim_optimise_lightly(backend/*.cpp cli/*.cpp compiler/*.cpp debug/*.cpp device/capture/*.cpp explain/*.cpp
                        ops/*.cpp profile/*.cpp report/*.cpp)

add_subdirectory(python)

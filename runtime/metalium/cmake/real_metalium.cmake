# With TENSIM_TARGET=p150, makes tensim::metalium stand for Tenstorrent's library and our matchers.
if(NOT DEFINED TENSIM_TARGET)
    set(TENSIM_TARGET sim CACHE STRING "What Metalium programs are built for: sim, or p150 for the real TT-Metalium")
endif()
if(TENSIM_TARGET STREQUAL p150)
    find_package(TT-Metalium CONFIG QUIET)
    if(NOT TARGET TT::Metalium)
        message(FATAL_ERROR "TENSIM_TARGET is p150, which needs Tenstorrent's TT-Metalium, and CMake did not find it or "
                            "one of its dependencies. Install it (https://github.com/tenstorrent/tt-metal) and add its "
                            "prefix to CMAKE_PREFIX_PATH, or set TENSIM_TARGET to sim for the simulator.")
    endif()
    add_library(tensim::metalium INTERFACE IMPORTED)
    target_link_libraries(tensim::metalium INTERFACE TT::Metalium)
    target_include_directories(tensim::metalium INTERFACE ${tensim_matchers_folder})
    target_compile_features(tensim::metalium INTERFACE cxx_std_20)
elseif(NOT TENSIM_TARGET STREQUAL sim)
    message(FATAL_ERROR "TENSIM_TARGET is \"${TENSIM_TARGET}\", and it must be sim or p150.")
endif()

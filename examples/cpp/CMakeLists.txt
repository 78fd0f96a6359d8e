# This is also a project of its own: cmake -S examples/cpp -B FOLDER -DCMAKE_PREFIX_PATH=WHERE_TENSIM_IS_INSTALLED
cmake_minimum_required(VERSION 3.25)
project(tensim_examples LANGUAGES CXX)

if(NOT TARGET tensim::metalium)
    find_package(tensim REQUIRED)
endif()
enable_testing()

# A real release has one host API or the other, and tensim has both.
function(add_example name needed_header)
    if(TENSIM_TARGET STREQUAL p150)
        set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
        try_compile(found SOURCE_FROM_CONTENT probe.cpp "#if !__has_include(<tt-metalium/${needed_header}>)\n#error\n#endif\n"
                    LINK_LIBRARIES tensim::metalium NO_CACHE)
        if(NOT found)
            message(WARNING "The example ${name} is left out, since this TT-Metalium has no ${needed_header}.")
            return()
        endif()
    endif()
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE tensim::metalium)
    target_compile_definitions(example_${name} PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/..")
    add_test(NAME example_${name} COMMAND example_${name})
endfunction()

add_example(add_multiply distributed.hpp)
add_example(reverse_rows command_queue.hpp)

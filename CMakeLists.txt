cmake_minimum_required(VERSION 3.25)
project(tensim VERSION 0.1.0 LANGUAGES CXX)

option(TENSIM_TESTS "Build the tests" ON)
option(TENSIM_WERROR "Treat warnings as errors" OFF)
option(TENSIM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(TENSIM_CCACHE ccache)
if(TENSIM_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${TENSIM_CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${TENSIM_WERROR}>:-Werror>)
# The libraries also go into shared objects, and nothing replaces their functions there.
add_compile_options(-fPIC -fno-semantic-interposition)
if(TENSIM_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(sim)
add_subdirectory(runtime)
if(TENSIM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

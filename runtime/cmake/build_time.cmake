# Ways to a shorter build, and to a shorter run.

# Most of the time that a small file takes goes on these.
function(tensim_precompile_headers target)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory> <optional>
                              <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# For files that no long run spends its time in. The patterns are relative to the calling folder.
function(tensim_optimise_lightly)
    file(GLOB sources ${ARGN})
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endfunction()

# Lets the compiler inline across files, at no cost to the link. Their private names must differ.
function(tensim_compile_together group folder)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    file(GLOB sources ${ARGN})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

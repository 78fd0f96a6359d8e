# Two ways to a shorter build.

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

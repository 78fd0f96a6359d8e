# The library that the Python package loads. It uses nothing of Python's, so one wheel serves every version.
add_library(tensim_python MODULE bridge.cpp operations.cpp session.cpp)
target_link_libraries(tensim_python PRIVATE tensim_runtime)
set_target_properties(tensim_python PROPERTIES SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tensim)
# Other extensions in the process may hold another fmt or nlohmann/json.
if(APPLE)
    target_link_options(tensim_python PRIVATE LINKER:-exported_symbol,_tensim_call)
else()
    target_link_options(tensim_python PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# With PYTHONPATH=build/python, the package runs from the checkout.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/tensim ${PROJECT_BINARY_DIR}/python/tensim SYMBOLIC)

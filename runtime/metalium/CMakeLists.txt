# Each of tt-metal's header names only includes one of ours.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
function(forward ours folder)
    foreach(name IN LISTS ARGN)
        file(CONFIGURE OUTPUT ${generated}/${folder}/${name} CONTENT "#include <tensim/metalium/${ours}>\n")
    endforeach()
endfunction()
forward(host.hpp tt-metalium allocator.hpp buffer.hpp buffer_distribution_spec.hpp circular_buffer.hpp
        circular_buffer_config.hpp circular_buffer_types.hpp command_queue.hpp data_types.hpp device.hpp device_impl.hpp
        dispatch_core_common.hpp distributed.hpp event.hpp global_semaphore.hpp host_api.hpp kernel.hpp kernel_types.hpp
        mesh_buffer.hpp mesh_command_queue.hpp mesh_config.hpp mesh_coord.hpp mesh_device.hpp mesh_event.hpp
        mesh_trace_id.hpp mesh_workload.hpp program.hpp program_descriptors.hpp runtime_args_data.hpp semaphore.hpp
        shape.hpp shape2d.hpp system_mesh.hpp tensor_accessor_args.hpp tt_metal.hpp tt_metal_profiler.hpp util.hpp)
forward(basics.hpp tt-metalium base_types.hpp buffer_constants.hpp buffer_types.hpp circular_buffer_constants.h
        constants.hpp device_types.hpp hal.hpp hal_types.hpp math.hpp tile.hpp tt_align.hpp tt_backend_api_types.hpp)
forward(basics.hpp tt_stl fmt.hpp span.hpp)
forward(basics.hpp hostdevcommon common_values.hpp kernel_structs.h)
forward(bfloat16.hpp tt-metalium bfloat16.hpp)
forward(cores.hpp tt-metalium core_coord.hpp)
forward(cores.hpp umd/device tt_core_coordinates.h tt_xy_pair.h types/arch.h types/arch.hpp types/core_coordinates.hpp
        types/xy_pair.h types/xy_pair.hpp)
forward(layouts.hpp tt-metalium bfloat4.hpp bfloat8.hpp tilize_untilize.hpp tilize_utils.hpp)
forward(logging.hpp tt-metalium assert.hpp logger.hpp)
forward(logging.hpp tt_stl assert.hpp)
forward(logging.hpp tt-logger tt-logger.hpp)
forward(work_split.hpp tt-metalium work_split.hpp)
forward(metal2.hpp tt-metalium/experimental/metal2_host_api dataflow_buffer_spec.hpp kernel_spec.hpp program.hpp
        program_run_args.hpp program_spec.hpp semaphore_spec.hpp)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The headers get a folder of their own, so that they never shadow a real TT-Metalium under the same prefix.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/tensim-metalium)
set(matchers ${CMAKE_INSTALL_INCLUDEDIR}/tensim-matchers)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tensim_metalium SHARED ${sources})
add_library(tensim::metalium ALIAS tensim_metalium)
tensim_precompile_headers(tensim_metalium)
set_target_properties(tensim_metalium PROPERTIES EXPORT_NAME metalium)
target_link_libraries(tensim_metalium PUBLIC fmt::fmt PRIVATE tensim_runtime)
target_include_directories(tensim_metalium PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           $<BUILD_INTERFACE:${generated}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/matchers>
                           $<INSTALL_INTERFACE:${headers}> $<INSTALL_INTERFACE:${matchers}>)
target_compile_features(tensim_metalium PUBLIC cxx_std_20)
target_compile_definitions(tensim_metalium INTERFACE TENSIM_SIMULATOR=1)
# Metalium programs put 64-bit addresses in lists of 32-bit arguments, and tt-metal builds them with this too.
target_compile_options(tensim_metalium INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-narrowing>)
if(TENSIM_SANITIZE)
    target_link_options(tensim_metalium INTERFACE -fsanitize=address,undefined)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/tensim)
configure_package_config_file(cmake/tensim-config.cmake.in tensim-config.cmake INSTALL_DESTINATION ${package} PATH_VARS matchers)
write_basic_package_version_file(tensim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS tensim_metalium EXPORT tensim-targets COMPONENT cpp)
install(TARGETS tensim COMPONENT cpp)
install(EXPORT tensim-targets NAMESPACE tensim:: DESTINATION ${package} COMPONENT cpp)
install(DIRECTORY include/ ${generated}/ DESTINATION ${headers} COMPONENT cpp)
install(DIRECTORY matchers/ DESTINATION ${matchers} COMPONENT cpp)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tensim-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/tensim-config-version.cmake
              cmake/real_metalium.cmake DESTINATION ${package} COMPONENT cpp)
install(FILES cmake/tt-metalium-config.cmake cmake/tt-metalium-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tt-metalium-by-tensim COMPONENT cpp)

# The kernel compiler that pip put in the build folder goes along, so that the installation outlives that folder.
if(EXISTS ${PROJECT_BINARY_DIR}/toolchain/ziglang)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/toolchain/ziglang DESTINATION libexec/tensim USE_SOURCE_PERMISSIONS
            COMPONENT compiler MESSAGE_NEVER)
endif()

# Sets TENSIM_ZIG, the default kernel compiler. Unless one is given, pip puts Zig's own package in the build folder.
# A wheel has none, since it depends on that package.
set(TENSIM_ZIG "" CACHE FILEPATH "The zig program that builds kernels")
if(NOT TENSIM_ZIG AND NOT SKBUILD)
    set(zig_package ziglang==0.15.2)
    set(zig_folder ${PROJECT_BINARY_DIR}/toolchain)
    set(TENSIM_ZIG ${zig_folder}/ziglang/zig)
    if(NOT EXISTS ${TENSIM_ZIG})
        find_package(Python3 REQUIRED COMPONENTS Interpreter)
        message(STATUS "Installing ${zig_package} in ${zig_folder}")
        set(ENV{PIP_ROOT_USER_ACTION} ignore)
        execute_process(COMMAND ${Python3_EXECUTABLE} -m pip install --quiet --disable-pip-version-check --upgrade
                                --target ${zig_folder} ${zig_package}
                        RESULT_VARIABLE pip_status)
        if(NOT pip_status EQUAL 0)
            message(FATAL_ERROR "pip could not install ${zig_package}. Install pip, or set TENSIM_ZIG to a zig 0.15.")
        endif()
    endif()
endif()

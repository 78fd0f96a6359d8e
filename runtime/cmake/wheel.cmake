# What a wheel holds besides the Python source. It lands in the environment's own bin, lib and include.
set(shipped tensim tensim_python)
install(TARGETS ${shipped} RUNTIME_DEPENDENCY_SET borrowed
        RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} LIBRARY DESTINATION lib/tensim)

# On Linux it carries copies of the libraries that not every system has. RPATH, unlike RUNPATH, finds theirs too.
if(LINUX)
    install(RUNTIME_DEPENDENCY_SET borrowed LIBRARY DESTINATION lib/tensim
            PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
    set_target_properties(${shipped} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../lib/tensim")
    set_property(TARGET ${shipped} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
endif()

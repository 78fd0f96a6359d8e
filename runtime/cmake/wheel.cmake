# What a wheel holds besides the Python source. It lands in the environment's own bin, lib and include.
install(TARGETS tensim tensim_python RUNTIME_DEPENDENCY_SET borrowed RUNTIME DESTINATION bin LIBRARY DESTINATION lib/tensim)

# On Linux it carries copies of the libraries that not every system has. RPATH, unlike RUNPATH, finds theirs too.
if(LINUX)
    install(RUNTIME_DEPENDENCY_SET borrowed PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
            LIBRARY DESTINATION lib/tensim)
    install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/licences.cmake)
    set(shipped tensim tensim_python tensim_metalium)
    set_target_properties(${shipped} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../lib/tensim")
    set_property(TARGET ${shipped} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
endif()

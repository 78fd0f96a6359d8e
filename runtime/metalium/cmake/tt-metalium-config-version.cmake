# The release whose API this follows. For a card it is unsuitable, so that the search goes on to the real one.
set(PACKAGE_VERSION 0.81.1)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
if(TENSIM_TARGET STREQUAL p150)
    set(PACKAGE_VERSION_UNSUITABLE TRUE)
endif()

# Lets a project that asks for TT-Metalium, and links TT::Metalium, be built against tensim with no change.
include(${CMAKE_CURRENT_LIST_DIR}/../tensim/tensim-config.cmake)
if(NOT TT-Metalium_FIND_QUIETLY)
    message(STATUS "TT-Metalium is the tensim simulator; -DTENSIM_TARGET=p150 looks for the real one")
endif()

add_subdirectory(rigid)
if(SUNDER_BUILD_BULLET)
    add_subdirectory(bullet)
endif()

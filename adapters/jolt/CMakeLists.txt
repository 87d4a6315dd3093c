include(mend_jolt_target.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/jolt/*.cpp)
sunder_add_library(sunder_jolt ALIAS jolt SOURCES ${sources})
target_include_directories(sunder_jolt PRIVATE src ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sunder_jolt PUBLIC sunder::sunder Jolt::Jolt)

# Jolt is usually built without RTTI, and then a class that derives from one of its own links only without it too.
if(NOT MSVC)
    target_compile_options(sunder_jolt PRIVATE -fno-rtti)
endif()

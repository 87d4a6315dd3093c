# A shared library that holds the core and offers nothing but the C API, so that it is one file to ship.
set(type SHARED)
if(SUNDER_STATIC_C OR EMSCRIPTEN)
    set(type STATIC)
endif()

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
sunder_add_library(sunder_c ALIAS c COMPONENT core TYPE ${type} SOURCES ${sources})
target_link_libraries(sunder_c PRIVATE sunder::sunder)

# The C API is binary compatible with every earlier release, so the library's name never changes.
set_target_properties(sunder_c PROPERTIES
    SOVERSION 0
    UNITY_BUILD_BATCH_SIZE 0
    CXX_VISIBILITY_PRESET hidden
    WINDOWS_EXPORT_ALL_SYMBOLS OFF
    INTERFACE_COMPILE_FEATURES "")
if(WIN32)
    set_target_properties(sunder_c PROPERTIES PREFIX "")
endif()
if(type STREQUAL "SHARED" OR EMSCRIPTEN)
    target_compile_definitions(sunder_c PRIVATE SUNDER_C_EXPORTS)
endif()
if(type STREQUAL "SHARED" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(sunder_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(EMSCRIPTEN)
    target_compile_options(sunder_c PRIVATE -fwasm-exceptions)
    target_link_options(sunder_c INTERFACE -fwasm-exceptions)
endif()

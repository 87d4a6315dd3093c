# Configuring this fails unless one made-up Jolt target is left alone, and then mended once conda has a record of it.
cmake_minimum_required(VERSION 3.21)
project(mending LANGUAGES NONE)

set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(exported "$<$<CONFIG:Debug,Release>:JPH_DEBUG_RENDERER>;$<$<CONFIG:Debug>:JPH_PROFILE_ENABLED>;JPH_USE_AVX")
add_library(Jolt::Jolt SHARED IMPORTED)
set_target_properties(Jolt::Jolt PROPERTIES
    IMPORTED_CONFIGURATIONS DISTRIBUTION
    IMPORTED_LOCATION_DISTRIBUTION ${prefix}/lib/libJolt.so
    INTERFACE_COMPILE_DEFINITIONS "${exported}")

function(expect_after_mending expected)
    include(${PROJECT_SOURCE_DIR}/../../../adapters/jolt/mend_jolt_target.cmake)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    if(NOT definitions STREQUAL expected)
        message(FATAL_ERROR "Jolt's definitions are ${definitions}, and should be ${expected}")
    endif()
endfunction()

file(REMOVE_RECURSE ${prefix})
file(MAKE_DIRECTORY ${prefix}/lib)
expect_after_mending("${exported}")

file(WRITE ${prefix}/conda-meta/jolt-physics-5.5.0-0.json "{}")
expect_after_mending("JPH_NO_DEBUG;JPH_USE_AVX")
expect_after_mending("JPH_NO_DEBUG;JPH_USE_AVX")

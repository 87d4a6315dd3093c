# Include this after find_package(Jolt). It may be included again, and it changes only conda's `jolt-physics`.
#
# That package is a Distribution build, with no debug renderer, profiler or assertions. But its target picks definitions
# by the configuration of the project that uses it, and code that is compiled with any of those has other layouts.
function(sunder_mend_jolt_target)
    if(NOT TARGET Jolt::Jolt)
        return()
    endif()
    get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(NOT configurations STREQUAL "DISTRIBUTION")
        return()
    endif()

    # The library is in an environment's lib folder, or on Windows in Library/bin.
    get_target_property(library Jolt::Jolt IMPORTED_LOCATION_DISTRIBUTION)
    get_filename_component(folder "${library}" DIRECTORY)
    set(record "conda-meta/jolt-physics-*.json")
    file(GLOB records "${folder}/../${record}" "${folder}/../../${record}")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    if(NOT records OR definitions MATCHES "JPH_NO_DEBUG")
        return()
    endif()

    set(by_configuration "\\$<\\$<CONFIG:[A-Za-z,]*>:JPH_(DEBUG_RENDERER|PROFILE_ENABLED)>;?")
    string(REGEX REPLACE "${by_configuration}" "" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "JPH_NO_DEBUG;${definitions}")
endfunction()

sunder_mend_jolt_target()

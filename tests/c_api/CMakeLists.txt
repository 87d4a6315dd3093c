sunder_add_tests(sunder_c_tests sunder::c sunder_checks)
target_sources(sunder_c_tests PRIVATE ../counted_heap.cpp)

# Every call of the headers that returns a status, so that none escapes the test of null arguments.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/c/include/sunder/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(calls)
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "SUNDER_API sunder_status [a-z_]+" found "${text}")
    list(TRANSFORM found REPLACE ".* (.*)" "SUNDER_CALL(\\1)\n")
    string(APPEND calls ${found})
endforeach()
file(CONFIGURE OUTPUT calls.inc CONTENT "${calls}")
target_include_directories(sunder_c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(NOT SUNDER_BUILD_EXAMPLES)
    return()
endif()

add_test(NAME Example.C COMMAND shoot_crate)
set_tests_properties(Example.C PROPERTIES PASS_REGULAR_EXPRESSION "flies off.*the peer's is the same")

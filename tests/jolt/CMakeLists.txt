sunder_add_tests(sunder_jolt_tests sunder::jolt sunder_checks)
# The tests set Jolt up as the example does.
target_include_directories(sunder_jolt_tests PRIVATE ${PROJECT_SOURCE_DIR})
if(SUNDER_BUILD_IO)
    target_link_libraries(sunder_jolt_tests PRIVATE sunder::io)
    target_compile_definitions(sunder_jolt_tests PRIVATE SUNDER_READS_MODELS)
endif()
if(SUNDER_BUILD_APPS)
    target_link_libraries(sunder_jolt_tests PRIVATE sunder_common)
    target_compile_definitions(sunder_jolt_tests PRIVATE SUNDER_READS_SCRIPTS)
endif()

add_test(NAME JoltTarget.OnlyCondasIsMended
    COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/mending -B ${CMAKE_CURRENT_BINARY_DIR}/mending
        -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM})

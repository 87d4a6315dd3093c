sunder_add_tests(sunder_adapter_tests sunder::bullet sunder_checks)
if(TARGET game)
    # It fails unless its peer and its loaded save agree with it.
    add_test(NAME Example.TheGameAgreesWithItsPeerAndItsSave COMMAND game)
endif()
if(SUNDER_BUILD_IO)
    target_link_libraries(sunder_adapter_tests PRIVATE sunder::io)
    target_compile_definitions(sunder_adapter_tests PRIVATE SUNDER_READS_MODELS)
endif()

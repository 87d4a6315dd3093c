find_package(nlohmann_json REQUIRED)

sunder_add_tests(sunder_cli_tests sunder_script nlohmann_json::nlohmann_json)
add_dependencies(sunder_cli_tests sunder_cli)
target_include_directories(sunder_cli_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(sunder_cli_tests PRIVATE SUNDER_BINARY="$<TARGET_FILE:sunder_cli>")
if(SUNDER_BUILD_EXAMPLES)
    add_dependencies(sunder_cli_tests collapse fracture_cube fracture_modes_bar)
    target_compile_definitions(sunder_cli_tests PRIVATE SUNDER_FRACTURE_CUBE="$<TARGET_FILE:fracture_cube>"
        SUNDER_FRACTURE_MODES_BAR="$<TARGET_FILE:fracture_modes_bar>" SUNDER_COLLAPSE="$<TARGET_FILE:collapse>")
endif()

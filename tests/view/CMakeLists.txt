sunder_add_tests(sunder_view_tests sunder_viewer)
add_dependencies(sunder_view_tests sunder_view)
target_include_directories(sunder_view_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(sunder_view_tests PRIVATE SUNDER_VIEW_BINARY="$<TARGET_FILE:sunder_view>")

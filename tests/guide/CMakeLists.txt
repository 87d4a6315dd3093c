# The guide's blocks of C++, one after another, are a program.
set(page ${PROJECT_SOURCE_DIR}/docs/guide.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)

set(program "")
while(text MATCHES "```cpp\n([^`]*)```(.*)")
    string(APPEND program "${CMAKE_MATCH_1}\n")
    set(text "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT embedded.cpp CONTENT "@program@" @ONLY)

add_executable(guide ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
sunder_compile_options(guide)
set_target_properties(guide PROPERTIES UNITY_BUILD OFF)
target_link_libraries(guide PRIVATE sunder::sunder)
add_test(NAME Guide.ItsProgramRuns COMMAND guide)

# The guide and its finished game both use Jolt.
if(NOT TARGET sunder::jolt)
    return()
endif()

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
target_include_directories(guide PRIVATE ${PROJECT_SOURCE_DIR}/examples/jolt)
target_link_libraries(guide PRIVATE sunder::jolt)
add_test(NAME Guide.ItsProgramRuns COMMAND guide)

if(TARGET jolt_wall)
    add_test(NAME JoltExample.TheGameIsShortAndBreaksEachThing
        COMMAND ${CMAKE_COMMAND} -DGAME=$<TARGET_FILE:jolt_wall> -DSOURCE=${PROJECT_SOURCE_DIR}/examples/jolt/wall.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_game.cmake)
endif()

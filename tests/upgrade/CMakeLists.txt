# Plays a later release: the core is built a second time with other tolerances, and must open this one's saves.

# Writes a copy of a header of the core with one text replaced. The copies come first in the include path.
set(changed_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
function(change_header header old new)
    set(source ${PROJECT_SOURCE_DIR}/src/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} text)
    string(REGEX REPLACE "${old}" "${new}" changed "${text}")
    if(changed STREQUAL text)
        message(FATAL_ERROR "src/${header} has nothing like \"${old}\", which tests/upgrade changes")
    endif()
    file(CONFIGURE OUTPUT ${changed_headers}/${header} CONTENT "@changed@" @ONLY)
endfunction()

change_header(geometry/solid.hpp "float rounding_noise = [^;]*" "float rounding_noise = 4e-6F")
change_header(piece/bsp_tree.hpp "min_thickness\\(\\) const {[^}]*}" "min_thickness() const { return 5e-3F; }")
change_header(piece/piece.hpp "min_collider_thickness = [^;]*" "min_collider_thickness = 1e-2F")
change_header(subject/work_space.hpp "touching_distance\\(\\) const {[^}]*}"
    "touching_distance() const { return 1e-2F; }")

add_executable(this_release upgrade.cpp)
sunder_compile_options(this_release)
target_link_libraries(this_release PRIVATE sunder::sunder)

file(GLOB_RECURSE core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp)
add_executable(later_release upgrade.cpp ${core})
sunder_compile_options(later_release)
target_include_directories(later_release PRIVATE ${changed_headers} ${PROJECT_SOURCE_DIR}/src
    ${PROJECT_SOURCE_DIR}/include)
find_package(Threads REQUIRED)
target_link_libraries(later_release PRIVATE Threads::Threads)
# It does little work, so it is built in the quickest way, and linters need not read the core twice.
target_compile_options(later_release PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
set_target_properties(later_release PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)

add_test(NAME Upgrade.ThisReleaseSaves COMMAND this_release save ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME Upgrade.ALaterReleaseLoadsTheSameBodies COMMAND later_release load ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(Upgrade.ThisReleaseSaves PROPERTIES FIXTURES_SETUP saves)
set_tests_properties(Upgrade.ALaterReleaseLoadsTheSameBodies PROPERTIES FIXTURES_REQUIRED saves)

find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

file(GLOB texts CONFIGURE_DEPENDS shaders/* ${PROJECT_SOURCE_DIR}/demos/*.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} "-DFILES=${texts}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${texts} VERBATIM)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# All but main, so that tests can draw a demo themselves.
file(GLOB sources CONFIGURE_DEPENDS stage/*.cpp demos/*.cpp draw/*.cpp show/*.cpp)
add_library(sunder_viewer STATIC ${sources} ${embedded})
sunder_compile_options(sunder_viewer)
target_include_directories(sunder_viewer SYSTEM PRIVATE ${SUNDER_STB_INCLUDE_DIR})
target_compile_definitions(sunder_viewer PUBLIC EGL_NO_X11 GLFW_INCLUDE_NONE)
target_link_libraries(sunder_viewer PUBLIC sunder_common sunder::bullet glm::glm PkgConfig::EPOXY PkgConfig::IMGUI glfw)

add_executable(sunder_view main.cpp)
set_target_properties(sunder_view PROPERTIES OUTPUT_NAME sunder-view)
sunder_compile_options(sunder_view)
target_link_libraries(sunder_view PRIVATE sunder_viewer)
sunder_install_program(sunder_view)

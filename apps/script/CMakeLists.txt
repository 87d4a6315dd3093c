find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp mannequin/*.cpp)
add_library(sunder_script STATIC ${sources})
sunder_compile_options(sunder_script)
target_include_directories(sunder_script PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(sunder_script PUBLIC sunder::sunder sunder::rig PRIVATE nlohmann_json::nlohmann_json)

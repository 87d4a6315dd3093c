find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(SUNDER_TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
find_path(SUNDER_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
sunder_add_library(sunder_io ALIAS io SOURCES ${sources})
target_include_directories(sunder_io PRIVATE src rig/src ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sunder_io SYSTEM PRIVATE ${SUNDER_TINYGLTF_INCLUDE_DIR} ${SUNDER_STB_INCLUDE_DIR})
# tinygltf parses structure only: it opens no file and decodes no image.
target_compile_definitions(sunder_io PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(sunder_io
    PUBLIC sunder::sunder sunder::rig
    PRIVATE draco::draco meshoptimizer::meshoptimizer $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            $<BUILD_INTERFACE:FastFloat::fast_float>)
# Each of these compiles a library that comes as headers.
set_source_files_properties(src/codecs.cpp src/gltf/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What every adapter needs, whatever its engine. An adapter adds `src` to its own private include path.
file(GLOB sources CONFIGURE_DEPENDS src/rigid/*.cpp)
sunder_add_library(sunder_rigid ALIAS rigid COMPONENT core SOURCES ${sources})
target_include_directories(sunder_rigid PRIVATE src)
target_link_libraries(sunder_rigid PUBLIC sunder::sunder)

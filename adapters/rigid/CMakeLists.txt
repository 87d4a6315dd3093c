# What every adapter needs, whatever its engine. An adapter adds `src` to its own private include path.
file(GLOB sources CONFIGURE_DEPENDS src/rigid/*.cpp)
add_library(sunder_rigid ${sources})
sunder_compile_options(sunder_rigid)
target_include_directories(sunder_rigid PUBLIC include PRIVATE src)
target_link_libraries(sunder_rigid PUBLIC sunder::sunder)

# Apart from the rest of sunder::io, as it needs no other library.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sunder_rig ${sources})
add_library(sunder::rig ALIAS sunder_rig)
sunder_compile_options(sunder_rig)
target_include_directories(sunder_rig PUBLIC include)
target_link_libraries(sunder_rig PUBLIC sunder::sunder)

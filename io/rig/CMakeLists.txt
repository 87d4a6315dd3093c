# Apart from the rest of sunder::io, as it needs no other library.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
sunder_add_library(sunder_rig ALIAS rig COMPONENT core SOURCES ${sources})
target_include_directories(sunder_rig PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sunder_rig PUBLIC sunder::sunder)

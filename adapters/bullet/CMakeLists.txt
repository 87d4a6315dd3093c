include(bullet_engine.cmake)
if(NOT TARGET sunder::bullet_engine)
    message(FATAL_ERROR "Bullet was not found. Install it, or set SUNDER_BULLET_TARGET to the game's own target.")
endif()

file(GLOB sources CONFIGURE_DEPENDS src/bullet/*.cpp)
sunder_add_library(sunder_bullet ALIAS bullet SOURCES ${sources})
target_include_directories(sunder_bullet PRIVATE src ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sunder_bullet PUBLIC sunder::sunder sunder::bullet_engine)

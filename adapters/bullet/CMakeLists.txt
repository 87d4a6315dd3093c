find_package(Bullet REQUIRED)

# Bullet has no imported targets. The installed package makes this one again.
add_library(sunder::bullet_engine INTERFACE IMPORTED GLOBAL)
target_include_directories(sunder::bullet_engine INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(sunder::bullet_engine INTERFACE ${BULLET_LIBRARIES})

file(GLOB sources CONFIGURE_DEPENDS src/bullet/*.cpp)
sunder_add_library(sunder_bullet ALIAS bullet SOURCES ${sources})
target_include_directories(sunder_bullet PRIVATE src ../rigid/src)
target_link_libraries(sunder_bullet PUBLIC sunder::rigid sunder::bullet_engine)

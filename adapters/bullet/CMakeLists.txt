find_package(Bullet REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/bullet/*.cpp)
add_library(sunder_bullet ${sources})
add_library(sunder::bullet ALIAS sunder_bullet)
sunder_compile_options(sunder_bullet)
target_include_directories(sunder_bullet PUBLIC include PRIVATE src ../rigid/src)
target_include_directories(sunder_bullet SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(sunder_bullet PUBLIC sunder_rigid ${BULLET_LIBRARIES})

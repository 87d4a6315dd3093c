# A project outside Sunder's own, which knows only an install of it.
cmake_minimum_required(VERSION 3.21)
project(read_model LANGUAGES CXX)

find_package(sunder 0.1 REQUIRED COMPONENTS io)
add_executable(read_model read_model.cpp)
target_link_libraries(read_model PRIVATE sunder::io)

# Whatever else was installed must compile and link too.
foreach(part bullet jolt)
    if(TARGET sunder::${part})
        file(CONFIGURE OUTPUT ${part}.cpp CONTENT "#include <sunder/${part}.hpp>\nint main() {}\n")
        add_executable(with_${part} ${PROJECT_BINARY_DIR}/${part}.cpp)
        target_link_libraries(with_${part} PRIVATE sunder::${part})
    endif()
endforeach()

# Apart from the other tests, so that the thread sanitizer has little to build.
find_package(Threads REQUIRED)
sunder_add_tests(sunder_race_tests sunder::sunder Threads::Threads)

if(TARGET sunder::c)
    target_link_libraries(sunder_race_tests PRIVATE sunder::c)
else()
    set_source_files_properties(c_handles_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Apart from the other tests, so that the thread sanitizer has little to build.
find_package(Threads REQUIRED)
sunder_add_tests(sunder_race_tests sunder::sunder Threads::Threads)

find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(decant_tests ${test_sources})
target_include_directories(decant_tests PRIVATE .)
target_link_libraries(decant_tests PRIVATE decant_core GTest::gtest_main)
decant_build_fast(decant_tests <gtest/gtest.h>)

add_test(NAME decant_tests COMMAND decant_tests)

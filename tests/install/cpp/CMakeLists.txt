# A user's C++ project, on the shared library.
cmake_minimum_required(VERSION 3.21)
project(uses_lightsout CXX)
include(../get_lightsout.cmake)
add_executable(user user.cpp)
target_compile_options(user PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(user PRIVATE lightsout::shared)

# A user's C project. With SOURCE_URL it fetches the library, and otherwise it finds it installed.
cmake_minimum_required(VERSION 3.21)
project(uses_lightsout C)
include(../get_lightsout.cmake)
add_executable(user ../../../examples/solve.c)
target_link_libraries(user PRIVATE lightsout::lightsout)

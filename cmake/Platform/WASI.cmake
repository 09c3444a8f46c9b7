# Lets CMake before 3.31 accept the system name in ../wasi.cmake.

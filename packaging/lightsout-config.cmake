# Defines lightsout::lightsout (static) and lightsout::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)

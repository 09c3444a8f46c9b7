# Toolchain file for WebAssembly with SIMD, from clang, lld and wasi-libc.
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -ftls-model=local-exec")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# CMake has described this platform only since 3.31.
if(CMAKE_VERSION VERSION_LESS 3.31)
  list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
endif()

set(LIGHTSOUT_COMMAND OFF CACHE BOOL "")
set(LIGHTSOUT_INSTALL OFF CACHE BOOL "")

# Each unit/*.c is a cmocka program that runs once for each instruction set. Each reference/* is
# one too, and checks against M4RI, FLINT or NTL. Each cli/*.sh drives the command.
option(LIGHTSOUT_REFERENCE_TESTS "Compare with M4RI, FLINT and NTL" ON)

find_library(CMOCKA cmocka REQUIRED)
find_path(CMOCKA_INCLUDE cmocka.h REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ../src ${CMOCKA_INCLUDE})
target_compile_definitions(test_support PRIVATE DATA_FOLDER="${PROJECT_SOURCE_DIR}/../shared/data")
target_link_libraries(test_support PUBLIC lightsout::lightsout ${CMOCKA})

function(add_test_programs folder)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE test_support ${ARGN})
    foreach(set IN LISTS LIGHTSOUT_SETS)
      add_test(NAME ${folder}/${name}/${set} COMMAND ${folder}_${name})
      set_tests_properties(${folder}/${name}/${set} PROPERTIES ENVIRONMENT LIGHTSOUT_SIMD=${set}
                           SKIP_RETURN_CODE 77)
    endforeach()
  endforeach()
endfunction()

add_test_programs(unit)
if(LIGHTSOUT_REFERENCE_TESTS)
  enable_language(CXX)
  add_test_programs(reference m4ri flint ntl gmp m)
endif()

if(LIGHTSOUT_COMMAND)
  file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME cli/${name} COMMAND bash ${script} $<TARGET_FILE_DIR:lightsout>)
    set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()

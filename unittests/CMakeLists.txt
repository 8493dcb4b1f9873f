# All unit tests are one program, since each link against LLVM is slow.

find_package(GTest REQUIRED CONFIG)

add_executable(ShaderOptUnitTests Main.cpp)
shaderopt_configure(ShaderOptUnitTests)
target_link_libraries(ShaderOptUnitTests PRIVATE GTest::gmock LLVM)

# add_shaderopt_unittest(<name> <source>... [LINK <library>...])
#
# Adds the tests of one component to the program, unless a library that they
# link is not part of this build. They may include a library's internal headers
# by their path from the root, as "lib/...".
function(add_shaderopt_unittest name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  foreach(library ${ARG_LINK})
    if(NOT TARGET ${library})
      return()
    endif()
  endforeach()
  set(tests ShaderOpt${name}Tests)
  add_library(${tests} OBJECT ${ARG_UNPARSED_ARGUMENTS})
  shaderopt_configure(${tests})
  target_include_directories(${tests} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${tests} PUBLIC ${ARG_LINK} GTest::gmock)
  target_link_libraries(ShaderOptUnitTests PRIVATE ${tests})
endfunction()

shaderopt_add_subdirectories()

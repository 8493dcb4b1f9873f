# Functions that give every target of the project the same settings.

# shaderopt_configure(<target>)
function(shaderopt_configure target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  target_include_directories(${target} SYSTEM PUBLIC
    $<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
    -fno-exceptions -fno-semantic-interposition
    -ffunction-sections -fdata-sections)
endfunction()

# LLVM's headers are most of each file's compile time, so the libraries share
# one precompiled header.
add_library(ShaderOptPCH OBJECT ${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp)
shaderopt_configure(ShaderOptPCH)
target_precompile_headers(ShaderOptPCH PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# add_shaderopt_library(<name> <source>... [LINK <library>...])
#
# Adds the static library ShaderOpt<name>. It does not link LLVM: a program
# chooses between LLVM's static and shared libraries, and a plugin takes LLVM
# from its host.
function(add_shaderopt_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(ShaderOpt${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  shaderopt_configure(ShaderOpt${name})
  target_compile_options(ShaderOpt${name} PRIVATE ${SHADEROPT_PROFILE_OPTIONS})
  target_link_libraries(ShaderOpt${name} PUBLIC ${ARG_LINK})
  add_library(ShaderOpt::${name} ALIAS ShaderOpt${name})
  set_target_properties(ShaderOpt${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY SHADEROPT_LIBRARIES ShaderOpt${name})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(ShaderOpt${name} REUSE_FROM ShaderOptPCH)
  endif()
endfunction()

# shaderopt_add_subdirectories([ONLY <folder>...] [EXCEPT <folder>...])
#
# Adds the folders below the current one that have a CMakeLists.txt, so that a
# new component needs no edit outside its own folder. Their names are left in
# SHADEROPT_ADDED.
function(shaderopt_add_subdirectories)
  cmake_parse_arguments(ARG "" "" "ONLY;EXCEPT" ${ARGN})
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    */CMakeLists.txt)
  set(added "")
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    if(folder IN_LIST ARG_EXCEPT OR
       ("ONLY" IN_LIST ARGN AND NOT folder IN_LIST ARG_ONLY))
      continue()
    endif()
    add_subdirectory(${folder})
    list(APPEND added ${folder})
  endforeach()
  set(SHADEROPT_ADDED ${added} PARENT_SCOPE)
endfunction()

# shaderopt_link_llvm(<target>)
#
# Links a program or a shared library with LLVM. Its static libraries start
# several times faster than the shared one.
function(shaderopt_link_llvm target)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  if(SHADEROPT_LINK_LLVM_DYLIB)
    target_link_libraries(${target} PRIVATE LLVM)
    return()
  endif()
  target_link_libraries(${target} PRIVATE ${SHADEROPT_LLVM_LIBRARIES})
  # LLVM needs the system's zlib, even if a package prefix has one too.
  set_target_properties(${target} PROPERTIES SKIP_BUILD_RPATH ON)
endfunction()

# add_shaderopt_shared_library(<name> <version script> <source>...)
#
# Adds a library that holds its own copy of the driver and of LLVM, and exports
# only what the script names.
function(add_shaderopt_shared_library name script)
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PRIVATE ShaderOptDriver)
  shaderopt_link_llvm(${name})
  cmake_path(ABSOLUTE_PATH script)
  # LLVM allocates on loading and never frees that, so `dlclose` must leave the
  # library loaded, or each `dlopen` would lose the same memory again.
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${script} LINKER:--gc-sections LINKER:-z,nodelete)
  # Merging identical functions saves a twentieth of the size. Neither LLVM nor
  # our code compares the addresses of functions.
  include(CheckLinkerFlag)
  check_linker_flag(CXX LINKER:--icf=all SHADEROPT_LINKER_HAS_ICF)
  if(SHADEROPT_LINKER_HAS_ICF AND NOT SHADEROPT_SANITIZE)
    target_link_options(${name} PRIVATE LINKER:--icf=all)
  endif()
  # Packed relocations are smaller and load faster, but need glibc 2.36.
  include(CheckCSourceCompiles)
  check_c_source_compiles("#include <features.h>
    int main(void) { char Has[__GLIBC_PREREQ(2, 36) ? 1 : -1]; }"
    SHADEROPT_LOADER_HAS_RELR)
  check_linker_flag(CXX "LINKER:-z,pack-relative-relocs;LINKER:--fatal-warnings"
    SHADEROPT_LINKER_HAS_RELR)
  if(SHADEROPT_LOADER_HAS_RELR AND SHADEROPT_LINKER_HAS_RELR)
    target_link_options(${name} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX LINK_DEPENDS ${script})
endfunction()

# shaderopt_record_commit(<target>)
#
# Gives the target's sources Commit.inc. It is brought up to date when the commit
# changes or anything else of the target is built.
function(shaderopt_record_commit target)
  find_package(Git QUIET)
  set(history "")
  if(GIT_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
    execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --absolute-git-dir
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder
      OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    file(GLOB history CONFIGURE_DEPENDS ${folder}/HEAD ${folder}/logs/HEAD)
  endif()
  get_property(libraries GLOBAL PROPERTY SHADEROPT_LIBRARIES)
  get_target_property(sources ${target} SOURCES)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/Commit.inc)
  set(script ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
  add_custom_command(OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
      -DGIT=${GIT_EXECUTABLE} -DOUTPUT=${header} -P ${script}
    DEPENDS ${script} ${history} ${libraries} ${sources}
    COMMENT "Recording the commit" VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

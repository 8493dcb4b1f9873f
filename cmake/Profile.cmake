# Lets Clang optimise for the paths that translations take. utils/train records
# the profile. A function that has changed since is compiled as if it had none.

if(NOT SHADEROPT_PROFILE OR NOT CMAKE_BUILD_TYPE STREQUAL Release OR
   SHADEROPT_SANITIZE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR
   CMAKE_CXX_COMPILER_VERSION VERSION_LESS LLVM_VERSION_MAJOR)
  return()
endif()

# The profile names a static function by its file, but not by that file's folder.
set(SHADEROPT_PROFILE_OPTIONS "SHELL:-mllvm -static-func-full-module-prefix=false")
if(SHADEROPT_PROFILE STREQUAL record)
  list(APPEND SHADEROPT_PROFILE_OPTIONS -fprofile-generate)
  add_link_options(-fprofile-generate)
  return()
endif()

set(archive ${CMAKE_CURRENT_LIST_DIR}/profile.tar.xz)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
# A new profile gets a new path, so that everything is compiled again.
file(MD5 ${archive} digest)
set(folder ${PROJECT_BINARY_DIR}/profile/${digest})
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
list(APPEND SHADEROPT_PROFILE_OPTIONS
  -fprofile-use=${folder}/shader-opt.profdata -Wno-backend-plugin)
# One translation runs about 300 KiB of code, so instruction fetches are much of
# its time. This moves the blocks that never ran out of the way.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND SHADEROPT_PROFILE_OPTIONS -fsplit-machine-functions)
endif()

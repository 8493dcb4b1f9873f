# What `cmake --install` and CPack deliver. All of it can be moved as a whole.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ShaderOpt)

# A release is installed as if `--strip` had been given.
install(CODE "
  if(CMAKE_INSTALL_CONFIG_NAME STREQUAL Release)
    set(CMAKE_INSTALL_DO_STRIP ON)
  endif()")
install(TARGETS shader-opt ShaderOpt ShaderOptPlugin EXPORT ShaderOptTargets
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ShaderOptVkd3d
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/shader-opt/vkd3d NAMELINK_SKIP)
get_property(libraries GLOBAL PROPERTY SHADEROPT_LIBRARIES)
install(TARGETS ${libraries} ShaderOptCXX EXPORT ShaderOptCXXTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# The headers that docs/reusing-passes.md calls stable, and what those include.
set(waiting Driver/PassRegistry.h Driver/Translate.h IR/Diagnostics.h
  IR/InterfaceAnalysis.h IR/Remarks.h IR/ShaderBuilder.h IR/SourceLines.h
  IR/Verifier.h)
list(TRANSFORM waiting PREPEND shaderopt/)
list(APPEND waiting shaderopt-c/Direct3D.h shaderopt-c/Reflection.h)
set(installed "")
while(waiting)
  list(POP_FRONT waiting header)
  set(source ${PROJECT_SOURCE_DIR}/include/${header})
  if(header IN_LIST installed OR NOT EXISTS ${source})
    continue()
  endif()
  list(APPEND installed ${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${source} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
  file(STRINGS ${source} includes REGEX "^#include \"shaderopt(-c)?/")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(APPEND waiting ${includes})
endwhile()
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.def PATTERN *.h.inc)

install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC)
# The sources are not installed, so the manual's links to them become paths.
install(CODE "
  set(manual \"${CMAKE_INSTALL_DOCDIR}\")
  if(NOT IS_ABSOLUTE \"\${manual}\")
    set(manual \"\${CMAKE_INSTALL_PREFIX}/\${manual}\")
  endif()
  execute_process(COMMAND \"${Python3_EXECUTABLE}\"
    \"${PROJECT_SOURCE_DIR}/cmake/unlink_sources.py\" \"${PROJECT_SOURCE_DIR}\"
    \"\$ENV{DESTDIR}\${manual}\" COMMAND_ERROR_IS_FATAL ANY)")

foreach(targets ShaderOptTargets ShaderOptCXXTargets)
  install(EXPORT ${targets} NAMESPACE ShaderOpt:: DESTINATION ${package_dir})
endforeach()
# Not at the top of the build tree, where find_package would take it for whole.
set(staged ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/ShaderOptConfig.cmake.in
  ${staged}/ShaderOptConfig.cmake INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(${staged}/ShaderOptConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/ShaderOptShaders.cmake ${staged}/ShaderOptConfig.cmake
  ${staged}/ShaderOptConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH prefix_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix
  ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/shaderopt.pc.in ${staged}/shaderopt.pc @ONLY)
install(FILES ${staged}/shaderopt.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT ${staged}/shader-opt.1
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/make_man_page.py
    $<TARGET_FILE:shader-opt> ${staged}/shader-opt.1
  DEPENDS shader-opt cmake/make_man_page.py
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(ShaderOptManPage ALL DEPENDS ${staged}/shader-opt.1)
install(FILES ${staged}/shader-opt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME shader-opt)
set(CPACK_PACKAGE_VENDOR "The shader-opt project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-${LLVM_VERSION_MAJOR}-dev)
include(CPack)

# What tests of shaders need, in this project and in others. Each file finds the
# tools by a relative path, so the build tree and the package get a copy each.

include(GNUInstallDirs)

function(configure_testing root bin lib data)
  file(RELATIVE_PATH TOOLS_FROM_CONFIG /${data}/shader-opt /${bin})
  file(RELATIVE_PATH PLUGIN_FROM_CONFIG /${data}/shader-opt
    /${lib}/ShaderOptPlugin${CMAKE_SHARED_MODULE_SUFFIX})
  file(RELATIVE_PATH CONFIG_FROM_TOOLS /${bin} /${data}/shader-opt/lit.cfg.py)
  configure_file(lit.cfg.py ${root}/${data}/shader-opt/lit.cfg.py @ONLY)
  configure_file(update_checks.py ${root}/${bin}/shader-opt-update-checks @ONLY)
endfunction()

configure_testing(${PROJECT_BINARY_DIR} bin lib share)

if(SHADEROPT_INSTALL)
  set(staged ${PROJECT_BINARY_DIR}/package)
  configure_testing(${staged} ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR}
    ${CMAKE_INSTALL_DATADIR})
  install(PROGRAMS ${staged}/${CMAKE_INSTALL_BINDIR}/shader-opt-update-checks TYPE BIN)
  install(DIRECTORY ${staged}/${CMAKE_INSTALL_DATADIR}/shader-opt TYPE DATA)
endif()

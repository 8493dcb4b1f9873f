# Frontends/<X>.cpp joins front end X to the driver.
get_property(frontends GLOBAL PROPERTY SHADEROPT_BUILT_FRONTENDS)
file(GLOB joints CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
set(sources "")
set(libraries "")
set(rows "")
foreach(name IN LISTS frontends)
  if(Frontends/${name}.cpp IN_LIST joints)
    list(APPEND sources Frontends/${name}.cpp)
    list(APPEND libraries ShaderOpt${name}Frontend)
    string(APPEND rows "SHADEROPT_FRONTEND(${name})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT Frontends.def CONTENT "${rows}")

get_property(groups GLOBAL PROPERTY SHADEROPT_BUILT_TRANSFORMS)
foreach(group IN LISTS groups)
  list(APPEND libraries ShaderOpt${group}Transforms)
endforeach()

add_shaderopt_library(Driver
  ForeignFiles.cpp
  Frontend.cpp
  Input.cpp
  Options.cpp
  Translate.cpp
  ${sources}

  LINK ShaderOptSupport ${libraries}
  )
target_include_directories(ShaderOptDriver PRIVATE
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

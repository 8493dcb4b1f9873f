# Lets Ninja read a depfile with absolute paths. A function keeps the policies
# under which it was defined.
cmake_policy(PUSH)
cmake_policy(SET CMP0116 NEW)

# shaderopt_add_shaders(<target> SOURCES <shader>...
#                       [FORMAT <--target of shader-opt>] [EXTENSION <.ext>]
#                       [OUTPUT_DIRECTORY <folder>] [REFLECT]
#                       [OPTIONS <argument>...] [DEPENDS <file>...])
#
# Adds <target>, which translates each shader to <folder>/<file name><.ext> as
# a step of the build. REFLECT adds <folder>/<file name>.json. The defaults are
# spirv, the format's own extension and the current binary folder. A shader is
# translated again when a file that the options read changes, or one of DEPENDS.
# The target's property SHADEROPT_OUTPUTS lists what it makes.
function(shaderopt_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "REFLECT"
    "FORMAT;EXTENSION;OUTPUT_DIRECTORY" "SOURCES;OPTIONS;DEPENDS")
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_SOURCES)
    message(FATAL_ERROR
      "usage: shaderopt_add_shaders(<target> SOURCES <shader>... [options])")
  endif()
  if(NOT ARG_FORMAT)
    set(ARG_FORMAT spirv)
  endif()
  if(NOT ARG_EXTENSION)
    string(REGEX REPLACE "^(spirv|opencl)$" spv extension ${ARG_FORMAT})
    string(REGEX REPLACE "^llvm-bc$" bc extension ${extension})
    string(REGEX REPLACE "^llvm$" ll extension ${extension})
    set(ARG_EXTENSION .${extension})
  endif()
  get_filename_component(folder "${ARG_OUTPUT_DIRECTORY}/." ABSOLUTE
    BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT ARG_OUTPUT_DIRECTORY)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  list(LENGTH ARG_SOURCES count)
  if(count GREATER 1)
    list(PREPEND ARG_OPTIONS --mixed-inputs)
  endif()

  set(all_outputs "")
  foreach(source IN LISTS ARG_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    set(outputs "${folder}/${name}${ARG_EXTENSION}")
    set(arguments --target=${ARG_FORMAT} ${ARG_OPTIONS} "${source}" -o "${outputs}")
    if(ARG_REFLECT)
      list(APPEND outputs "${folder}/${name}.json")
      list(APPEND arguments "--reflect=${folder}/${name}.json")
    endif()
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.${name}.d")
    add_custom_command(OUTPUT ${outputs}
      COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
      COMMAND ShaderOpt::shader-opt ${arguments} "--depfile=${depfile}"
      DEPFILE "${depfile}"
      DEPENDS "${source}" ${ARG_DEPENDS} $<TARGET_FILE:ShaderOpt::shader-opt>
      COMMENT "Translating ${name} to ${ARG_FORMAT}"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  set_target_properties(${target} PROPERTIES SHADEROPT_OUTPUTS "${all_outputs}")
endfunction()

cmake_policy(POP)

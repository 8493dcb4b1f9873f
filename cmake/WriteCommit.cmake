# cmake -DSOURCE=<folder> -DGIT=<program> -DOUTPUT=<file> -P WriteCommit.cmake
#
# Defines SHADEROPT_COMMIT in a header, and leaves the header alone if it already says so.

# `git archive` fills this in.
set(commit "$Format:%H$")
if(NOT commit MATCHES "^[0-9a-f]+$")
  set(commit unknown)
endif()

if(GIT AND EXISTS "${SOURCE}/.git")
  execute_process(COMMAND "${GIT}" rev-parse HEAD WORKING_DIRECTORY "${SOURCE}"
    OUTPUT_VARIABLE head OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET RESULT_VARIABLE failed)
  if(NOT failed)
    set(commit ${head})
    # Builds with different edits must not share a cache's key.
    execute_process(COMMAND "${GIT}" --no-optional-locks diff-index --patch HEAD -- CMakeLists.txt cmake include lib tools
      WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE edits ERROR_QUIET)
    if(NOT edits STREQUAL "")
      string(SHA1 digest "${edits}")
      string(SUBSTRING ${digest} 0 12 digest)
      string(APPEND commit "-dirty-${digest}")
    endif()
  endif()
endif()

file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "#define SHADEROPT_COMMIT \"${commit}\"\n")

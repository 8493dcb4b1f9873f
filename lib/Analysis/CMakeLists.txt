file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_shaderopt_library(Analysis ${sources} LINK ShaderOptIR)
endif()

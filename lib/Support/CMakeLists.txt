add_shaderopt_library(Support
  Error.cpp
  )

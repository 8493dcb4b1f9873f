add_shaderopt_library(GLSLTarget
  Arithmetic.cpp
  Blocks.cpp
  Buffers.cpp
  Coalescing.cpp
  Context.cpp
  Expr.cpp
  ExprPrinter.cpp
  Folding.cpp
  FunctionWriter.cpp
  Limits.cpp
  Names.cpp
  Operations.cpp
  Rays.cpp
  Resources.cpp
  Signs.cpp
  Stmt.cpp
  StmtPrinter.cpp
  Textures.cpp
  Variables.cpp
  Varyings.cpp
  Vectors.cpp
  Waves.cpp
  Writer.cpp

  LINK ShaderOptAnalysis ShaderOptIR ShaderOptOpenGLTransforms ShaderOptSupport
  )

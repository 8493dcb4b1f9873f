add_shaderopt_library(HullTransforms
  FlattenHullPhases.cpp
  LowerIndexRanges.cpp
  NormalizeControlPoints.cpp
  Phases.cpp

  LINK
  ShaderOptIR
  )

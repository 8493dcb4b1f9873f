// REQUIRES: frontend-d3dbc
// Minima, maxima and clamps of constant vectors fold, whatever their components.
// RUN: shader-opt %s | FileCheck %s --implicit-check-not=imumnum --implicit-check-not=clamp
// CHECK: output.store{{.*}}<float 1.000000e+00, float 0.000000e+00, float 5.000000e-01, float 1.000000e+00>
ps_1_1
def c0, 0.75, 0.25, 0.5, 1
def c1, 0.75, -0.5, 0, 0.5
add r0, c0, c1

//===- Ops.td - The table of operations -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Includes the definitions of all operations and enumerations of the shader
/// IR.
///
//===----------------------------------------------------------------------===//

include "OpBase.td"
include "Enums.td"

include "MathOps.td"
include "ResourceOps.td"
include "StageOps.td"
include "WaveOps.td"
include "RayOps.td"
include "SnippetOps.td"
include "HitObjectOps.td"

// A front end's own operations, which its passes remove before a target runs.
include "HullOps.td"
include "MaxwellOps.td"
include "VendorOps.td"

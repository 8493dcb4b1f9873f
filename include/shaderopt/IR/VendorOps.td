//===- VendorOps.td - Vendor intrinsics --------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares what the Direct3D front ends emit for an intrinsic of a GPU vendor.
///
//===----------------------------------------------------------------------===//

let Group = "Vendor intrinsics", Temporary = 1 in
def AGS : ShaderOp<"ags", I32, (ins I32:$word, I32:$a, I32:$b, BoolImm:$is_direct3d11), Synchronizes,
  "One step of an intrinsic of AMD's AGS, which `word` names. Direct3D 11 numbers some differently. `shader-decode-ags` replaces it.">;

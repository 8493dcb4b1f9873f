//===- Pass.h ---------------------------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes one dispatch or draw.
///
//===----------------------------------------------------------------------===//

#ifndef CONFORMANCE_OPENGL_PASS_H
#define CONFORMANCE_OPENGL_PASS_H

#include "Program.h"
#include "Resources.h"

void executePass(const LinkedProgram &Program, ResourceSet &Resources,
                 const job::Pass &Pass);

#endif // CONFORMANCE_OPENGL_PASS_H

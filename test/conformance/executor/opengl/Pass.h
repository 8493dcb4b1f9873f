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

#include "Context.h"
#include "Program.h"
#include "Resources.h"

/// The main context is current before and after.
void executePass(ContextSet &Contexts, const LinkedProgram &Program,
                 ResourceSet &Resources, const job::Pass &Pass);

#endif // CONFORMANCE_OPENGL_PASS_H

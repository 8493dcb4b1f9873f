//===- Main.cpp - Runs the unit tests -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The entry point of the one program that holds every unit test.
///
//===----------------------------------------------------------------------===//

#include "gmock/gmock.h"

int main(int Argc, char **Argv) {
  testing::InitGoogleMock(&Argc, Argv);
  return RUN_ALL_TESTS();
}

//===- OptionTable.h - Options by name --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the table of named options, which the command line, the C API and
/// the plugin all read. This header is not part of the stable API.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_DRIVER_OPTIONTABLE_H
#define SHADEROPT_DRIVER_OPTIONTABLE_H

#include "shaderopt/Driver/Options.h"

namespace shaderopt {

/// The text after an option's `=`.
struct OptionValue {
  StringRef Text;
  FileReader Read;

  /// Reads a decimal or `0x` number.
  Error toNumber(uint32_t &Out) const;
  /// Reads a switch: nothing, `true`, `false`, `1` or `0`.
  Error toFlag(bool &Out) const;
  /// Finds the text among \p Names.
  Expected<size_t> toIndex(ArrayRef<llvm::StringLiteral> Names) const;

  /// Reads an enumerator, given the names of all of them in order.
  template <typename EnumT, typename OutT>
  Error toEnum(ArrayRef<llvm::StringLiteral> Names, OutT &Out) const {
    Expected<size_t> Index = toIndex(Names);
    if (!Index)
      return Index.takeError();
    Out = static_cast<EnumT>(*Index);
    return Error::success();
  }
};

struct OptionInfo {
  llvm::StringLiteral Name;
  /// How the help shows the value. Empty for a switch.
  llvm::StringLiteral ValueName;
  llvm::StringLiteral Help;
  /// Runs for each occurrence. Its error need not name the option.
  Error (*Set)(TranslateOptions &Options, const OptionValue &Value);
};

/// Options that the help lists under one heading.
struct OptionGroup {
  llvm::StringLiteral Title;
  ArrayRef<OptionInfo> Options;
};

/// The options of the driver and of every component that is built.
SmallVector<OptionGroup, 16> getOptionGroups();

} // namespace shaderopt

#endif // SHADEROPT_DRIVER_OPTIONTABLE_H

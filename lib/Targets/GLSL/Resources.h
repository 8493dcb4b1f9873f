//===- Resources.h - Declares textures, images and samplers -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names each resource that is no buffer when it is first used, and declares it
/// in the forms that its uses need.
///
//===----------------------------------------------------------------------===//

#ifndef SHADEROPT_LIB_TARGETS_GLSL_RESOURCES_H
#define SHADEROPT_LIB_TARGETS_GLSL_RESOURCES_H

#include "Context.h"
#include "Text.h"
#include "shaderopt/Analysis/Reflection.h"

namespace shaderopt::glsl {

inline constexpr llvm::StringLiteral NonUniformFunction = "nonuniformEXT";

/// What \p R should be called.
std::string getPreferredName(const Resource &R);
/// Claims a name that OpenGL's linker would match with another stage's. Since
/// each stage has its own bindings, it gets a suffix for the stage.
StringRef claimLinkedName(Context &C, const Twine &Wanted);
/// The `set` and `binding` of \p R, where the shader declares them.
LayoutQualifier getBinding(Context &C, const Resource &R);
/// Prints the brackets after the name of an array of resources.
void printArraySuffix(raw_ostream &OS, Context &C, const Resource &R);
/// \p Name, or its element \p Index if \p R is an array.
const Expr *getElement(Context &C, const Resource &R, StringRef Name,
                       const Expr *Index);

class ResourceTable {
public:
  /// How an operation uses a resource.
  enum Use : uint8_t { Query, Read, Compare, Write, Atomic };

  explicit ResourceTable(Context &C) : C(C), Entries(C.IF.Resources.size()) {}

  const Expr *get(unsigned Resource, const Expr *Index, Use How);
  /// The uniform in which the host gives a texture's number of levels, or else
  /// of samples.
  const Expr *getCount(unsigned Resource, const Expr *Index, bool OfLevels);
  /// The type that joins \p R with a sampler, such as `sampler2DShadow`.
  StringRef getCombinedType(const Resource &R, bool Shadow);
  /// GLSL has no sparse load from a texel buffer or a 1D image, so SPIR-V's is
  /// declared. This calls it, and gives a struct of `status` and `texel`.
  const Expr *loadSparse(unsigned Resource, ArrayRef<const Expr *> Arguments);

  void declare(raw_ostream &OS);
  void tellNames(llvm::MutableArrayRef<ResourceNames> Names) const;

private:
  struct Entry {
    /// A sampler has another type where it compares, and so another name.
    /// So has an image that cannot be both read and written through one.
    StringRef Names[2];
    /// The use of such an image's first name.
    Use First = Query;
    /// The uniforms of getCount().
    StringRef Samples, Levels;
    /// The function for sparse loads, and the variable for its result.
    StringRef SparseLoad, SparseResult;
    bool Read = false, Written = false, Atomic = false;
  };

  void declare(raw_ostream &OS, const Resource &R, const Entry &E,
               bool IsSecond);
  void declareSparseLoad(raw_ostream &OS, const Resource &R, const Entry &E);

  Context &C;
  SmallVector<Entry, 8> Entries;
};

} // namespace shaderopt::glsl

#endif // SHADEROPT_LIB_TARGETS_GLSL_RESOURCES_H

//===- Requirements.cpp - The capabilities that a module needs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Collects the capabilities and extensions that a module needs.
///
//===----------------------------------------------------------------------===//

#include "Requirements.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::spirv;
using namespace shaderopt::spirv::writer;
using spv::Capability;

void Requirements::noteEntry(const GrammarEntry *Entry) {
  if (!Entry) {
    Unknown = true;
    return;
  }
  ArrayRef<Capability> Enabling = Entry->capabilities();
  const bool Always = Entry->Version <= makeVersion(1, 0) &&
                      (Enabling.empty() || Enabling[0] == Capability::Shader ||
                       Enabling[0] == Capability::Matrix);
  if (!Always && !is_contained(Entries, Entry))
    Entries.push_back(Entry);
}

void Requirements::noteEnumerant(Operand Enumerant) {
  if (operandCategory(Enumerant.Kind) != OperandCategory::BitEnum)
    return noteEntry(findEnumerant(Enumerant.Kind, Enumerant.Word));
  for (uint32_t Bits = Enumerant.Word; Bits; Bits &= Bits - 1)
    noteEntry(findEnumerant(Enumerant.Kind, Bits & -Bits));
}

void Requirements::noteExtended(GLSLstd450 Instruction) {
  for (Capability C : findGLSLInstruction(Instruction)->capabilities())
    require(C);
}

void Requirements::require(Capability C) {
  if (!is_contained(Capabilities, C))
    Capabilities.push_back(C);
}

void Requirements::keep(Capability C) {
  require(C);
  Kept.push_back(C);
}

void Requirements::keepExtension(StringRef Name) {
  if (!is_contained(Extensions, Name))
    Extensions.emplace_back(Name);
}

static const GrammarEntry &describe(Capability C) {
  return *findEnumerant(OperandKind::Capability, uint32_t(C));
}

bool Requirements::isEnabled(Capability C) const {
  return any_of(Capabilities,
                [C](Capability Declared) { return implies(Declared, C); });
}

/// Whether \p C is neither OpenCL's nor the forerunner of a later one.
static bool isCurrent(Capability C) {
  return !is_contained({Capability::Kernel, Capability::RayTracingNV,
                        Capability::MeshShadingNV,
                        Capability::SubgroupBallotKHR},
                       C);
}

static Capability choose(ArrayRef<Capability> Alternatives) {
  const Capability *Choice = find_if(Alternatives, isCurrent);
  return Choice == Alternatives.end() ? Alternatives[0] : *Choice;
}

Error Requirements::provide(const GrammarEntry &Entry, uint32_t Version) {
  if (Entry.Version <= Version)
    return Error::success();
  ArrayRef<Extension> Alternatives = Entry.extensions();
  if (Alternatives.empty())
    return makeError(
        unsupported("{0} needs a later Vulkan version; choose one with --env"),
        Entry.name());
  if (any_of(Alternatives, [&](Extension E) {
        return is_contained(Extensions, extensionName(E));
      }))
    return Error::success();
  const Extension *Choice = find_if(Alternatives, [](Extension E) {
    return extensionName(E).starts_with("SPV_KHR");
  });
  if (Choice == Alternatives.end())
    Choice = Alternatives.begin();
  keepExtension(extensionName(*Choice));
  return Error::success();
}

Error Requirements::resolve(uint32_t Version) {
  if (Unknown)
    return makeError(
        unsupported("the shader needs an extension that is newer than the "
                    "SPIRV-Headers of this build"));
  // What leaves no choice comes first, since it may settle the rest.
  for (const GrammarEntry *Entry : Entries)
    if (count_if(Entry->capabilities(), isCurrent) == 1 &&
        (Kept.empty() || none_of(Entry->capabilities(),
                                 [&](Capability C) { return isEnabled(C); })))
      require(choose(Entry->capabilities()));
  for (const GrammarEntry *Entry : Entries) {
    ArrayRef<Capability> Enabling = Entry->capabilities();
    if (Enabling.empty() || Enabling[0] == Capability::Shader) {
      if (Error E = provide(*Entry, Version))
        return E;
    } else if (none_of(Enabling, [&](Capability C) { return isEnabled(C); })) {
      require(choose(Enabling));
    }
  }

  if (Version < makeVersion(1, 4))
    for (Capability C : {Capability::RayTracingKHR, Capability::MeshShadingEXT})
      if (is_contained(Capabilities, C) && !is_contained(Kept, C))
        return makeError(
            unsupported("{0} needs vulkan1.2 or later; choose that with --env"),
            describe(C).name());
  sort(Capabilities);
  for (Capability C : Capabilities)
    if (!is_contained(Kept, C) || !describe(C).extensions().empty())
      if (Error E = provide(describe(C), Version))
        return E;
  return Error::success();
}

//===- Maxwell.cpp - Joins the Maxwell front end to the driver ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the Maxwell front end to the driver. Most of its options are preset
/// answers to the questions of MaxwellHost.h.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Frontends/Maxwell.h"
#include "Frontend.h"
#include "shaderopt/IR/Enums.h"
#include "shaderopt/Support/Error.h"
#include "shaderopt/Transforms/Maxwell/HandleOptions.h"
#include "llvm/Support/Endian.h"

using namespace shaderopt;
using namespace shaderopt::maxwell;
using llvm::StringLiteral;

namespace {

/// Reads an option's value into answers about one subject.
struct Preset {
  TranslateOptions &Options;
  uint64_t Subject = 0;

  Error set(Topic About, uint32_t Value) const {
    Options.Maxwell.Host.Presets[{About, Subject}] = Value;
    return Error::success();
  }

  Error number(Topic About, StringRef Text) const {
    uint32_t Value;
    if (Error E = OptionValue{Text}.toNumber(Value))
      return E;
    return set(About, Value);
  }

  /// \p Values has the answer for each of the \p Names, unless it is the index.
  template <typename T = uint32_t>
  Error choice(Topic About, StringRef Text, ArrayRef<StringLiteral> Names,
               ArrayRef<T> Values = {}) const {
    Expected<size_t> Index = OptionValue{Text}.toIndex(Names);
    if (!Index)
      return Index.takeError();
    return set(About, Values.empty() ? *Index : uint32_t(Values[*Index]));
  }
};

} // namespace

template <Topic About>
static Error setNumber(TranslateOptions &O, const OptionValue &V) {
  return Preset{O}.number(About, V.Text);
}

static SmallVector<StringRef, 4> splitList(StringRef Text) {
  SmallVector<StringRef, 4> Parts;
  Text.split(Parts, ',');
  return Parts;
}

/// Takes "N=" from the front of \p Text.
static Expected<uint32_t> takeIndex(StringRef &Text, uint32_t Count) {
  auto [Number, Rest] = Text.split('=');
  uint32_t Index;
  if (Error E = OptionValue{Number}.toNumber(Index))
    return E;
  if (Index >= Count || Rest.empty())
    return makeError("expected a number below {0}, '=' and a value", Count);
  Text = Rest;
  return Index;
}

static Error setTexture(TranslateOptions &O, const OptionValue &V) {
  return describeSlot(O.Maxwell.Host, "tex", V.Text);
}

static Error setImage(TranslateOptions &O, const OptionValue &V) {
  return describeSlot(O.Maxwell.Host, "img", V.Text);
}

template <Topic About, unsigned Count>
static Error setType(TranslateOptions &O, const OptionValue &V) {
  StringRef Text = V.Text;
  Expected<uint32_t> Index = takeIndex(Text, Count);
  if (!Index)
    return Index.takeError();
  return Preset{O, *Index}.choice(About, Text, NumberTypeNames);
}

static Error setWorkgroupSize(TranslateOptions &O, const OptionValue &V) {
  SmallVector<StringRef, 4> Sizes = splitList(V.Text);
  if (Sizes.size() != 3)
    return makeError("expected three sizes");
  for (auto [Axis, Size] : llvm::enumerate(Sizes))
    if (Error E = Preset{O, Axis}.number(Topic::WorkgroupSize, Size))
      return E;
  return Error::success();
}

static Error setTessellation(TranslateOptions &O, const OptionValue &V) {
  SmallVector<StringRef, 4> Parts = splitList(V.Text);
  if (Parts.size() != 3)
    return makeError("expected a primitive, a spacing and a winding");
  Preset P{O};
  if (Error E = P.choice<Primitive>(
          Topic::TessellationDomain, Parts[0],
          {"isolines", "triangles", "quads"},
          {Primitive::Isolines, Primitive::Triangles, Primitive::Quads}))
    return E;
  if (Error E = P.choice<Spacing>(
          Topic::TessellationSpacing, Parts[1],
          {"equal", "fractional_odd", "fractional_even"},
          {Spacing::Equal, Spacing::FractionalOdd, Spacing::FractionalEven}))
    return E;
  return P.choice<Winding>(Topic::TessellationWinding, Parts[2],
                           {"cw", "ccw", "points"},
                           {Winding::Cw, Winding::Ccw, Winding::None});
}

static Error setInputTopology(TranslateOptions &O, const OptionValue &V) {
  return Preset{O}.choice<Primitive>(
      Topic::InputTopology, V.Text,
      {"points", "lines", "lines_adjacency", "triangles",
       "triangles_adjacency"},
      {Primitive::Points, Primitive::Lines, Primitive::LinesAdjacency,
       Primitive::Triangles, Primitive::TrianglesAdjacency});
}

static Error setConstantData(TranslateOptions &O, const OptionValue &V) {
  StringRef Path = V.Text;
  Expected<uint32_t> Bank = takeIndex(Path, NumBanks);
  if (!Bank)
    return Bank.takeError();
  return V.Read(Path).moveInto(O.Maxwell.Host.Banks[*Bank]);
}

static Error setBuffers(TranslateOptions &O, const OptionValue &V) {
  for (StringRef Slot : splitList(V.Text))
    if (Error E = addBuffer(O.Maxwell.Host, Slot))
      return E;
  return Error::success();
}

static Error setStage(TranslateOptions &O, const OptionValue &V) {
  O.Maxwell.IsCompute = true;
  return V.toIndex({"compute"}).takeError();
}

static constexpr OptionInfo Rows[] = {
    {"stage", "compute", "The input is code with no program header", setStage},
    {"workgroup-size", "x,y,z", "The size of a compute workgroup",
     setWorkgroupSize},
    {"shared-memory", "bytes", "The size of shared memory",
     setNumber<Topic::SharedMemory>},
    {"local-memory", "bytes", "The size of each thread's local memory",
     setNumber<Topic::LocalMemory>},
    {"constant-data", "bank=file", "A constant bank that goes into the output",
     setConstantData},
    {"max-cbuffer-size", "bytes", "The most to declare of a bank (65536)",
     setNumber<Topic::MaxBankSize>},
    {"bound-banks", "mask", "The banks that a run-time index may choose (all)",
     setNumber<Topic::BoundBanks>},
    {"texture-bank", "n", "The bank of bound handles (2; 0 for DKSH and cubin)",
     setNumber<Topic::TextureBank>},
    {"texture", "slot=key,...",
     "A texture's dimension, type (float, uint, sint), count:N and stride:N",
     setTexture},
    {"image", "slot=format[,dimension]", "An image's format and dimension",
     setImage},
    {"attribute", "n=uint|sint", "The type of a vertex input (float)",
     setType<Topic::AttributeType, NumGenerics>},
    {"color", "n=uint|sint", "The type of a colour target (float)",
     setType<Topic::ColorType, NumColorTargets>},
    {"input-topology", "primitive", "What a geometry shader takes",
     setInputTopology},
    {"tessellation", "primitive,spacing,winding",
     "How a domain shader's patch is tessellated", setTessellation},
    {"global-memory", "search|addresses",
     "How an address that cannot be traced finds its memory (search)",
     [](TranslateOptions &O, const OptionValue &V) {
       return Preset{O}.choice(Topic::DeviceAddresses, V.Text,
                               {"search", "addresses"});
     }},
    {"buffers", "slot,...", "Further buffers for that search", setBuffers},
    {"generics", "mask", "The generic attributes that pass between the stages",
     setNumber<Topic::Generics>},
    {"lenient", "", "Warn of an unsupported instruction, and let it give zeros",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.toFlag(O.Maxwell.Host.Lenient);
     }},
    {"vertex-a", "file", "The first program of a dual vertex pair",
     [](TranslateOptions &O, const OptionValue &V) {
       return V.Read(V.Text).moveInto(O.Maxwell.VertexA);
     }},
};

namespace {

class MaxwellFrontend final : public Frontend {
  bool recognize(ArrayRef<uint8_t> Bytes) const override {
    return maxwell::recognize(Bytes);
  }

  SmallVector<uint32_t> getMagicNumbers() const override {
    return {llvm::support::endian::read32le(maxwell::DKSHMagic.data())};
  }

  Extent measure(ArrayRef<uint8_t> Bytes) const override {
    return maxwell::measureDKSH(Bytes);
  }

  Error checkSyntax(ArrayRef<uint8_t> Bytes) const override {
    return maxwell::checkDKSH(Bytes);
  }

  bool recognizeText(StringRef Text) const override {
    return maxwell::recognizeText(Text);
  }

  Error assemble(StringRef Text, const TranslateOptions &Options,
                 SmallVectorImpl<uint8_t> &Out, std::vector<std::string> &,
                 InstructionStarts *Starts) const override {
    return maxwell::assemble(Text, Out, Starts);
  }

  Error checkCounts(ArrayRef<uint8_t> Bytes,
                    std::vector<std::string> &Findings) const override {
    return maxwell::checkCounts(Bytes, Findings);
  }

  Error disassemble(ArrayRef<uint8_t> Bytes, const TranslateOptions &Options,
                    raw_ostream &OS, InstructionStarts *Starts) const override {
    return maxwell::disassemble(Bytes, Options.Maxwell, OS, Starts);
  }

  Error lower(ArrayRef<uint8_t> Bytes, const Job &J, ShaderBuilder &B,
              Interface &IF) const override {
    return maxwell::lower(Bytes, J.Options.Maxwell, B, IF, {J.Prev, J.Next});
  }

  OptionGroup getOptions() const override { return {"Maxwell options", Rows}; }
};

} // namespace

const Frontend &shaderopt::getMaxwellFrontend() {
  static const MaxwellFrontend Instance;
  return Instance;
}

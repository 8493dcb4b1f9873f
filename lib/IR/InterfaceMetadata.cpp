//===- InterfaceMetadata.cpp - The interface as metadata ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes and reads the interface as tuples of keys and values. One list of
/// fields for each struct drives both. Users store this format: a key keeps its
/// spelling and its default for good, and a new field needs only a new key.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Verifier.h"
#include "shaderopt/SPIRV/Assembler.h"
#include "shaderopt/SPIRV/Disassembler.h"
#include "shaderopt/Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace shaderopt;

static constexpr unsigned CurrentVersion = 1;
static constexpr StringLiteral HeaderName = "shader.interface";
static constexpr StringLiteral SPIRVName = "shader.spirv";

namespace {

/// The one tuple of `!shader.interface`.
struct Header : Modes, Promises {
  unsigned Version = 0;
  shaderopt::Stage Stage = Stage::Compute;
  unsigned CodeSize = 0;
};

/// `Fields<T>::visit(F)` calls `F(Key, Member)` for each field of T.
template <typename T> struct Fields;

template <> struct Fields<Header> {
  template <typename Fn> static void visit(Fn F) {
    F("version", &Header::Version);
    F("stage", &Header::Stage);
    F("workgroup_size", &Header::WorkgroupSize);
    F("workgroup_size_constants", &Header::WorkgroupSizeConstants);
    F("wave_size", &Header::WaveSize);
    F("derivatives", &Header::Derivatives);
    F("flips_frag_coord", &Header::FlipsFragCoord);
    F("omits_names", &Header::OmitsNames);
    F("maximal_reconvergence", &Header::MaximalReconvergence);
    F("denormals", &Header::Denormals);
    F("nan_widths", &Header::NaNWidths);
    F("denormal_widths", &Header::DenormalWidths);
    F("coherent_addresses", &Header::CoherentAddresses);
    F("input_primitive", &Header::InputPrimitive);
    F("output_primitive", &Header::OutputPrimitive);
    F("spacing", &Header::Spacing);
    F("winding", &Header::Winding);
    F("input_vertices", &Header::InputVertices);
    F("output_vertices", &Header::OutputVertices);
    F("output_primitives", &Header::OutputPrimitives);
    F("invocations", &Header::Invocations);
    F("early_tests", &Header::EarlyTests);
    F("post_depth_coverage", &Header::PostDepthCoverage);
    F("depth", &Header::Depth);
    F("interlock", &Header::Interlock);
    F("robust_access", &Header::RobustAccess);
    F("default_point_size", &Header::DefaultPointSize);
    F("visible_nans", &Header::VisibleNaNs);
    F("wide_denormals", &Header::WideDenormals);
    F("loads_only_r32", &Header::LoadsOnlyR32);
    F("open_depth_range", &Header::OpenDepthRange);
    F("open_inputs", &Header::OpenInputs);
    F("relaxed_arithmetic", &Header::RelaxedArithmetic);
    F("code_size", &Header::CodeSize);
  }
};

template <> struct Fields<EntryPoint> {
  template <typename Fn> static void visit(Fn F) {
    F("name", &EntryPoint::Name);
    F("stage", &EntryPoint::Stage);
  }
};

template <> struct Fields<Varying> {
  template <typename Fn> static void visit(Fn F) {
    F("name", &Varying::Name);
    F("semantic", &Varying::Semantic);
    F("semantic_index", &Varying::SemanticIndex);
    F("builtin", &Varying::Builtin);
    F("type", &Varying::Type);
    F("components", &Varying::Components);
    F("rows", &Varying::Rows);
    F("matrix", &Varying::Matrix);
    F("location", &Varying::Location);
    F("component", &Varying::Component);
    F("blend_index", &Varying::BlendIndex);
    F("interpolation", &Varying::Interpolation);
    F("sampling", &Varying::Sampling);
    F("rate", &Varying::Rate);
    F("stream", &Varying::Stream);
    F("invariant", &Varying::Invariant);
    F("xfb_buffer", &Varying::XfbBuffer);
    F("xfb_offset", &Varying::XfbOffset);
    F("xfb_stride", &Varying::XfbStride);
    F("slot_width", &Varying::SlotWidth);
    F("forwards", &Varying::Forwards);
    F("relaxed", &Varying::Relaxed);
    F("declaration", &Varying::Declaration);
    F("path", &Varying::Path);
    F("in_snippets", &Varying::InSnippets);
    F("scaled_by_w", &Varying::ScaledByW);
  }
};

template <> struct Fields<BufferView> {
  template <typename Fn> static void visit(Fn F) {
    F("layout", &BufferView::Layout);
    F("rules", &BufferView::Rules);
    F("scalar", &BufferView::Scalar);
    F("width", &BufferView::Width);
    F("size", &BufferView::Size);
  }
};

template <> struct Fields<HandleWord> {
  template <typename Fn> static void visit(Fn F) {
    F("bank", &HandleWord::Bank);
    F("offset", &HandleWord::Offset);
    F("stride", &HandleWord::Stride);
    F("shift", &HandleWord::Shift);
    F("mask", &HandleWord::Mask);
  }
};

template <> struct Fields<Resource> {
  template <typename Fn> static void visit(Fn F) {
    F("name", &Resource::Name);
    F("descriptor", &Resource::Descriptor);
    F("class", &Resource::Class);
    F("register", &Resource::Register);
    F("space", &Resource::Space);
    F("slot", &Resource::Slot);
    F("is_array", &Resource::IsArray);
    F("count", &Resource::Count);
    F("set", &Resource::Set);
    F("binding", &Resource::Binding);
    F("alias_of", &Resource::AliasOf);
    F("keep", &Resource::Keep);
    F("atomic_offset", &Resource::AtomicOffset);
    F("writable", &Resource::Writable);
    F("coherent", &Resource::Coherent);
    F("size", &Resource::Size);
    F("declared_size", &Resource::DeclaredSize);
    F("stride", &Resource::Stride);
    F("layout", &Resource::Layout);
    F("exact_layout", &Resource::ExactLayout);
    F("counter", &Resource::Counter);
    F("is_counter", &Resource::IsCounter);
    F("dim", &Resource::Dim);
    F("layered", &Resource::Layered);
    F("multisampled", &Resource::Multisampled);
    F("shadow", &Resource::Shadow);
    F("texel_type", &Resource::TexelType);
    F("format", &Resource::Format);
    F("attachment_index", &Resource::AttachmentIndex);
    F("sampler", &Resource::Sampler);
    F("view", &Resource::View);
    F("name_is_stripped", &Resource::NameIsStripped);
    F("handle_words", &Resource::HandleWords);
    F("handle_bits", &Resource::HandleBits);
    F("state_index", &Resource::StateIndex);
    F("read_only", &Resource::ReadOnly);
    F("relaxed", &Resource::Relaxed);
    F("declaration", &Resource::Declaration);
    F("fingerprint", &Resource::Fingerprint);
  }
};

template <> struct Fields<DataMember> {
  template <typename Fn> static void visit(Fn F) {
    F("name", &DataMember::Name);
    F("offset", &DataMember::Offset);
    F("type", &DataMember::Type);
  }
};

template <> struct Fields<DataType> {
  template <typename Fn> static void visit(Fn F) {
    F("kind", &DataType::Kind);
    F("name", &DataType::Name);
    F("scalar", &DataType::Scalar);
    F("components", &DataType::Components);
    F("columns", &DataType::Columns);
    F("row_major", &DataType::RowMajor);
    F("stride", &DataType::Stride);
    F("element", &DataType::Element);
    F("length", &DataType::Length);
    F("members", &DataType::Members);
  }
};

template <> struct Fields<SpecConstant> {
  template <typename Fn> static void visit(Fn F) {
    F("name", &SpecConstant::Name);
    F("id", &SpecConstant::ID);
    F("type", &SpecConstant::Type);
    F("default", &SpecConstant::Default);
    F("declaration", &SpecConstant::Declaration);
  }
};

/// The first tuple of `!shader.spirv`. A line of assembly is each of the
/// others.
template <> struct Fields<KeptSPIRV> {
  template <typename Fn> static void visit(Fn F) {
    F("known_modes", &KeptSPIRV::NumKnownModes);
    F("modes", &KeptSPIRV::Modes);
    F("inputs", &KeptSPIRV::Inputs);
    F("outputs", &KeptSPIRV::Outputs);
  }
};

template <> struct Fields<SpecializedArray> {
  template <typename Fn> static void visit(Fn F) {
    F("variable", &SpecializedArray::Variable);
    F("constants", &SpecializedArray::Constants);
    F("scale", &SpecializedArray::Scale);
    F("extra", &SpecializedArray::Extra);
  }
};

} // namespace

/// Calls `F(Name, List)` for each list that has named metadata of its own.
template <typename InterfaceT, typename Fn>
static void visitLists(InterfaceT &IF, Fn F) {
  F("shader.entry_points", IF.EntryPoints);
  F("shader.inputs", IF.Inputs);
  F("shader.outputs", IF.Outputs);
  F("shader.resources", IF.Resources);
  F("shader.types", IF.Types);
  F("shader.spec_constants", IF.SpecConstants);
  F("shader.specialized_arrays", IF.SpecializedArrays);
  F("shader.states", IF.States);
  F("shader.formats", IF.Formats);
}

/// The default values of the fields. Those of a varying depend on its built-in,
/// so this takes the value that was read.
template <typename T> static T getDefaults(const T &) { return {}; }
static Varying getDefaults(const Varying &V) {
  return Varying::forBuiltin(V.Builtin);
}

template <typename T>
static constexpr bool IsVector = std::is_same_v<T, std::vector<unsigned>> ||
                                 std::is_same_v<T, std::vector<DataMember>> ||
                                 std::is_same_v<T, std::vector<HandleWord>>;
template <typename T>
static constexpr bool IsList =
    IsVector<T> || std::is_same_v<T, std::array<unsigned, 3>>;

template <typename T> static Metadata *write(LLVMContext &C, const T &Value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return MDString::get(C, Value);
  } else if constexpr (std::is_enum_v<T>) {
    return MDString::get(C, getEnumName(Value));
  } else if constexpr (std::is_integral_v<T>) {
    return ConstantAsMetadata::get(
        ConstantInt::get(C, APInt(std::numeric_limits<T>::digits, Value)));
  } else if constexpr (IsList<T>) {
    SmallVector<Metadata *> Items;
    for (const auto &Item : Value)
      Items.push_back(write(C, Item));
    return MDTuple::get(C, Items);
  } else {
    const T Defaults = getDefaults(Value);
    SmallVector<Metadata *, 16> Items;
    Fields<T>::visit([&](StringRef Key, auto Member) {
      Metadata *Field = write(C, Value.*Member);
      if (Field != write(C, Defaults.*Member) || Key == "stage" ||
          (Key == "builtin" && Field != write(C, Builtin::None)))
        Items.append({MDString::get(C, Key), Field});
    });
    return MDTuple::get(C, Items);
  }
}

template <typename T> static Error read(const Metadata *MD, T &Value);

template <typename T> static Error readFields(const MDTuple &Tuple, T &Value) {
  if (Tuple.getNumOperands() % 2)
    return makeError("a key has no value");
  for (unsigned I = 0; I != Tuple.getNumOperands(); I += 2) {
    std::string Key;
    if (Error E = read(Tuple.getOperand(I), Key))
      return E;
    std::optional<std::string> Problem = "is unknown";
    Fields<T>::visit([&](StringRef Name, auto Member) {
      if (Name != Key)
        return;
      Problem.reset();
      if (Error E = read(Tuple.getOperand(I + 1), Value.*Member))
        Problem = "has a bad value: " + toString(std::move(E));
    });
    if (Problem)
      return makeError("key '{0}' {1}", Key, *Problem);
  }
  return Error::success();
}

template <typename T> static Error readTuple(const MDTuple &Tuple, T &Value) {
  if constexpr (IsList<T>) {
    if constexpr (IsVector<T>)
      Value.resize(Tuple.getNumOperands());
    if (Value.size() != Tuple.getNumOperands())
      return makeError("expected {0} items", Value.size());
    for (auto [Operand, Item] : zip(Tuple.operands(), Value))
      if (Error E = read(Operand, Item))
        return E;
    return Error::success();
  } else {
    // The first reading finds the defaults, whatever the order of the keys.
    if (Error E = readFields(Tuple, Value))
      return E;
    Value = getDefaults(Value);
    return readFields(Tuple, Value);
  }
}

template <typename T> static Error read(const Metadata *MD, T &Value) {
  if constexpr (std::is_integral_v<T>) {
    auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(MD);
    if (!Number || !Number->getValue().isIntN(std::numeric_limits<T>::digits))
      return makeError("expected an i{0}", std::numeric_limits<T>::digits);
    Value = Number->getZExtValue();
  } else if constexpr (std::is_same_v<T, std::string>) {
    const auto *Text = dyn_cast_or_null<MDString>(MD);
    if (!Text)
      return makeError("expected a string");
    Value = Text->getString();
  } else if constexpr (std::is_enum_v<T>) {
    std::string Text;
    if (Error E = read(MD, Text))
      return E;
    std::optional<T> Case = parseEnum<T>(Text);
    if (!Case)
      return makeError("'{0}' is unknown", Text);
    Value = *Case;
  } else {
    const auto *Tuple = dyn_cast_or_null<MDTuple>(MD);
    return Tuple ? readTuple(*Tuple, Value) : makeError("expected a tuple");
  }
  return Error::success();
}

/// Named metadata holds only tuples, so a string stands alone in one.
template <typename T> static MDNode *writeItem(LLVMContext &C, const T &Item) {
  Metadata *MD = write(C, Item);
  return isa<MDNode>(MD) ? cast<MDNode>(MD) : MDTuple::get(C, MD);
}

template <typename T> static Error readItem(const MDNode *Node, T &Item) {
  const bool Alone =
      std::is_same_v<T, std::string> && Node->getNumOperands() == 1;
  return read(Alone ? Node->getOperand(0).get() : Node, Item);
}

bool shaderopt::isKernel(const Module &M) {
  return M.getTargetTriple().isSPIR();
}

bool shaderopt::hasStoredInterface(const Module &M) {
  return !M.named_metadata_empty() && M.getNamedMetadata(HeaderName);
}

static void storeSPIRV(Module &M, const KeptSPIRV &Kept) {
  LLVMContext &C = M.getContext();
  NamedMDNode *Named = M.getNamedMetadata(SPIRVName);
  if (Kept.Words.empty())
    return Named ? Named->eraseFromParent() : void();
  Named = M.getOrInsertNamedMetadata(SPIRVName);
  Named->clearOperands();
  Named->addOperand(writeItem(C, Kept));
  // A front end or the assembler has checked the words.
  for (const std::string &Line : cantFail(spirv::disassembleLines(Kept.Words)))
    Named->addOperand(writeItem(C, Line));
}

static Error loadSPIRV(const NamedMDNode &Named, KeptSPIRV &Kept) {
  std::string Text, Line;
  for (const auto [Index, Item] : enumerate(Named.operands())) {
    if (Error E = Index ? readItem(Item, Line) : readItem(Item, Kept))
      return E;
    Text += Line + '\n';
  }
  return spirv::assemble(Text, /*KeepNumbers=*/true).moveInto(Kept.Words);
}

void shaderopt::storeInterface(Module &M, const Interface &IF) {
  auto Store = [&](StringRef Name, const auto &List) {
    if (NamedMDNode *Old = M.getNamedMetadata(Name))
      Old->eraseFromParent();
    for (const auto &Item : List)
      M.getOrInsertNamedMetadata(Name)->addOperand(
          writeItem(M.getContext(), Item));
  };
  Store(HeaderName, std::array{Header{IF.Modes, IF.Promises, CurrentVersion,
                                      IF.Stage, IF.CodeSize}});
  visitLists(IF, Store);
  storeSPIRV(M, IF.SPIRV);
}

static Error readHeader(const Module &M, Interface &IF) {
  const NamedMDNode *Named = M.getNamedMetadata(HeaderName);
  if (!Named || Named->getNumOperands() != 1)
    return makeError("this is not shader IR: it needs exactly one !{0} node, "
                     "which gives the stage; see docs/ir.md",
                     HeaderName);
  Header H;
  // The version comes first, and explains any key that is unknown.
  Error E = read(Named->getOperand(0), H);
  if (H.Version > CurrentVersion || (!E && H.Version == 0)) {
    consumeError(std::move(E));
    return makeError(unsupported("the interface has version {0}, but this "
                                 "release reads only version {1}"),
                     H.Version, CurrentVersion);
  }
  if (E)
    return inContext(formatv("!{0}", HeaderName), std::move(E));
  IF.Stage = H.Stage;
  IF.CodeSize = H.CodeSize;
  IF.Modes = static_cast<Modes &>(H);
  IF.Promises = static_cast<Promises &>(H);
  return Error::success();
}

/// The metadata holds only a slot's text, from which its meaning follows.
static void readSlot(SourceBinding &Binding) {
  StringRef Slot = Binding.Slot;
  if (Slot.starts_with(ResourceHeapSlot) || Slot == SamplerHeapSlot)
    Binding.Origin = SlotOrigin::Heap;
  else if (Slot == RootArgumentsSlot)
    Binding.Origin = SlotOrigin::RootArguments;
  else if (Slot == StateSlot)
    Binding.Origin = SlotOrigin::State;
  else if (Slot.consume_front(BankPrefix) && to_integer(Slot, Binding.Bank, 10))
    Binding.Origin = SlotOrigin::ConstantBank;
}

Expected<Interface> shaderopt::loadInterface(const Module &M) {
  Interface IF;
  if (Error E = readHeader(M, IF))
    return E;

  std::string Problem;
  visitLists(IF, [&](StringRef Name, auto &List) {
    const NamedMDNode *Named = M.getNamedMetadata(Name);
    for (unsigned I = 0;
         Named && I != Named->getNumOperands() && Problem.empty(); ++I)
      if (Error E = readItem(Named->getOperand(I), List.emplace_back()))
        Problem =
            formatv("!{0}, item {1}: {2}", Name, I, toString(std::move(E)));
  });
  if (!Problem.empty())
    return makeError(ErrorKind::Invalid, Problem);

  if (const NamedMDNode *Named = M.getNamedMetadata(SPIRVName))
    if (Error E = loadSPIRV(*Named, IF.SPIRV))
      return inContext(formatv("!{0}", SPIRVName), std::move(E));
  for_each(IF.Resources, readSlot);
  if (IF.EntryPoints.empty() && IF.Stage != Stage::Library)
    IF.EntryPoints.push_back({"main", IF.Stage});
  if (Error E = verifyInterface(IF))
    return E;
  return IF;
}

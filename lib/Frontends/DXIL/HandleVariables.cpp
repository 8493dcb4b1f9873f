//===- HandleVariables.cpp - Handles in local variables -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers local variables that hold handles or hit objects. The IR cannot store
/// those, so each becomes two words: a number that identifies the resource
/// among those that the variable ever holds, and its array index. A load
/// selects among those resources.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::dxil;

namespace {
enum Word : uint8_t { OriginWord, IndexWord, NumWords };
} // namespace

/// The maximum number of resources for one variable. A load costs a `select`
/// for each.
constexpr unsigned MaxOrigins = 256;

Type *Lowering::getHandleMemoryType(Type *Ty) {
  SmallVector<uint64_t, 2> Lengths;
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Lengths.push_back(Ty->getArrayNumElements());
  if (!Ty->isStructTy() || Ty->getStructNumElements() != 1 ||
      !Ty->getStructElementType(0)->isPointerTy())
    return nullptr;
  Type *Words = ArrayType::get(B.getInt32Ty(), NumWords);
  for (const uint64_t Length : reverse(Lengths))
    Words = ArrayType::get(Words, Length);
  return getLayout(Words).Ty;
}

static Value *getWord(ShaderBuilder &B, Value *Pointer, Word Which) {
  return B.CreateGEP(ArrayType::get(B.getInt32Ty(), NumWords), Pointer,
                     {B.getIndex(0), B.getIndex(Which)});
}

void Lowering::storeHandle(const Slot &S, Value *Pointer) {
  const Value *Variable = getUnderlyingObject(Pointer);
  Value *Index = S.Kind == Slot::Handle ? S.Index : S.V;
  if (!isa<AllocaInst>(Variable) || !Index) {
    fail("only a handle of one known resource can be stored, and only in a "
         "local variable");
    return;
  }
  StoredHandles &Known = HandleVariables[Variable];
  const size_t Origin =
      find_if(Known.Origins,
              [&](const Slot &Other) {
                return Other.Kind == S.Kind && Other.ID == S.ID;
              }) -
      Known.Origins.begin();
  if (Origin == Known.Origins.size()) {
    if (Origin != 0 &&
        (S.Kind != Slot::Handle || Known.Origins[0].Kind != Slot::Handle ||
         !Resources.areAlike(S.getHandle(), Known.Origins[0].getHandle())))
      fail("a variable holds handles of different kinds");
    else if (Known.IsRead || Origin == MaxOrigins)
      fail(ErrorKind::Unsupported,
           "a variable of handles must get all its resources, at most " +
               Twine(MaxOrigins) + ", before it is first read");
    Known.Origins.push_back(S);
  }
  B.CreateStore(B.getIndex(Origin), getWord(B, Pointer, OriginWord));
  B.CreateStore(Index, getWord(B, Pointer, IndexWord));
}

Slot Lowering::loadHandle(Value *Pointer) {
  StoredHandles &Known = HandleVariables[getUnderlyingObject(Pointer)];
  if (Known.Origins.empty()) {
    fail("a handle is read from a variable before any is stored there");
    return {};
  }
  Known.IsRead = true;
  const Slot &First = Known.Origins.front();
  Value *Index = B.CreateLoad(B.getInt32Ty(), getWord(B, Pointer, IndexWord));
  if (First.Kind != Slot::Handle)
    return withChoice(First, Index);

  spend(Known.Origins.size());
  d3d::Handle Chosen =
      Resources.getHandle(First.ID, Index, /*NonUniform=*/true);
  Value *Origin = B.CreateLoad(B.getInt32Ty(), getWord(B, Pointer, OriginWord));
  for (const auto [Number, Other] : drop_begin(enumerate(Known.Origins))) {
    Value *Next = Resources.getHandle(Other.ID, Index, /*NonUniform=*/true).V;
    Chosen.V = B.CreateSelect(B.CreateICmpEQ(Origin, B.getIndex(Number)), Next,
                              Chosen.V);
    Chosen.Index = nullptr;
  }
  return Slot::handle(Chosen);
}

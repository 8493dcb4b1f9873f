//===- RecoverMatrices.cpp - Recovers matrix products ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recovers matrix products from multiply-adds and dot products. It describes
/// each sum of products as one component of a matrix product, and groups those
/// that have the same matrix and vector.
///
//===----------------------------------------------------------------------===//

#include "shaderopt/Transforms/Readability/RecoverMatrices.h"
#include "Formulas.h"
#include "shaderopt/Analysis/BufferLayout.h"
#include "shaderopt/Analysis/BufferViews.h"
#include "shaderopt/IR/Interface.h"
#include "shaderopt/IR/InterfaceAnalysis.h"
#include "shaderopt/IR/Precision.h"
#include "shaderopt/Transforms/Scalar/DeadCode.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <algorithm>
#include <map>
#include <vector>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::formulas;

static constexpr unsigned WordSize = sizeof(float),
                          MaxWidth = RowSize / WordSize;

namespace {

/// A float in a uniform buffer.
struct Cell {
  BufferLoadOp *Load;
  /// The index is null if it is a constant.
  BufferAddress Address;

  unsigned getRow() const { return Address.Offset / RowSize; }
  unsigned getComponent() const { return Address.Offset % RowSize / WordSize; }
  auto getBase() const {
    return std::tuple(Load->getBuffer(), Address.Index, Address.Stride);
  }
};

/// One way to read a term of a sum: as a cell times a factor.
struct CellTimes {
  unsigned Term;
  Cell Read;
  Lane Factor;
};

/// One component of a product.
struct Sum {
  Lane Root;
  /// What the first component of the vector is multiplied by.
  Cell First;
  SmallVector<Value *, 2> Inner;
};

/// The sums that have one vector. Each row of the buffer is a column of the
/// matrix: in `M * v` a sum has one cell of each row, and in `v * M` one row.
struct Product {
  bool IsMatrixFirst;
  Lanes Vector;
  SmallVector<Sum, 4> Sums;
};

class MatrixFinder {
public:
  MatrixFinder(const Interface &IF, ShaderBuilder &B);

  bool hasBuffers() const { return is_contained(IsRead, true); }
  bool run(BasicBlock &Block);

private:
  std::optional<Cell> matchCell(Lane L) const;
  void addSum(Lane Root);
  void addSum(const Sum &S, const Lanes &Vector, bool IsMatrixFirst);
  std::optional<BufferPath> findPath(const Cell &C, unsigned Offset,
                                     Type *T) const;
  bool areInOneMember(const Cell &C, unsigned Rows) const;
  Type *findDeclared(const Cell &C, unsigned Columns, unsigned Rows) const;
  void tryProduct(const Product &P, ArrayRef<Sum> Sums);
  Value *createMatrix(const Cell &C, Type *T, Type *Declared);

  /// A product that will be built.
  struct Choice {
    Product Parts;
    Type *Matrix;
    /// The type of the member that the matrix is, or is a corner of.
    Type *Declared;
    Instruction *Place;
  };

  const Interface &IF;
  ShaderBuilder &B;
  InvariantValues Invariant;
  /// For each resource, whether its matrices are looked for, and whether its
  /// layout can be used.
  SmallVector<bool> IsRead, HasMembers;
  std::vector<Product> Products;
  /// By the order of the operands, the precision, the buffer, the first row or
  /// 0, and the vector.
  std::map<std::tuple<bool, bool, std::tuple<Value *, Value *, unsigned>,
                      unsigned, Lanes>,
           size_t>
      Numbers;
  std::vector<Choice> Chosen;
  SmallPtrSet<Value *, 16> Taken;
};

} // namespace

MatrixFinder::MatrixFinder(const Interface &IF, ShaderBuilder &B)
    : IF(IF), B(B), Invariant(B.getModule(), IF) {
  // A source with exact layouts, such as SPIR-V, still has its matrix
  // operations, so its buffers are skipped.
  for (const Resource &R : IF.Resources) {
    IsRead.push_back(R.isBuffer() &&
                     R.Descriptor != Descriptor::StorageBuffer &&
                     !R.ExactLayout);
    HasMembers.push_back(IsRead.back() && R.Layout != Unassigned &&
                         isValidLayout(IF, R.Layout));
  }
}

static unsigned getResource(const BufferLoadOp &Load) {
  return cast<HandleOp>(Load.getBuffer())->getResource();
}

std::optional<Cell> MatrixFinder::matchCell(Lane L) const {
  auto *Load = dyn_cast_or_null<BufferLoadOp>(L.V);
  if (!Load || !isa<HandleOp>(Load->getBuffer()) || !IsRead[getResource(*Load)])
    return std::nullopt;
  BufferAddress Address = foldIndex(Load->getAddress());
  if (Address.Stride % RowSize || Address.Offset % WordSize ||
      Address.Offset >= MaxUniformBufferSize)
    return std::nullopt;
  Address.Offset += L.Index * WordSize;
  Address.Index = Address.Stride ? Address.Index : nullptr;
  return Cell{Load, Address};
}

/// The factors of \p First and of the cells that follow it, down a column or
/// along a row. Empty unless each term has one of those cells.
static Lanes findVector(ArrayRef<CellTimes> Readings, const Cell &First,
                        bool IsMatrixFirst) {
  const unsigned Step = IsMatrixFirst ? RowSize : WordSize;
  if (!IsMatrixFirst && First.getComponent() != 0)
    return {};
  Lanes Vector(Readings.back().Term + 1);
  unsigned Placed = 0;
  for (const auto &[Term, Read, Factor] : Readings) {
    if (Term > Placed)
      break;
    const unsigned Distance = Read.Address.Offset - First.Address.Offset;
    if (Term == Placed && Distance % Step == 0 &&
        Distance / Step < Vector.size() && !Vector[Distance / Step] &&
        Read.getBase() == First.getBase()) {
      Vector[Distance / Step] = Factor;
      ++Placed;
    }
  }
  return Placed == Vector.size() ? Vector : Lanes();
}

void MatrixFinder::addSum(const Sum &S, const Lanes &Vector,
                          bool IsMatrixFirst) {
  const auto [Entry, IsNew] = Numbers.try_emplace(
      {IsMatrixFirst, isRelaxed(S.Root.V), S.First.getBase(),
       IsMatrixFirst ? S.First.getRow() : 0, Vector},
      Products.size());
  if (IsNew)
    Products.push_back({IsMatrixFirst, Vector, {}});
  Products[Entry->second].Sums.push_back(S);
}

void MatrixFinder::addSum(Lane Root) {
  SmallVector<Value *, 2> Inner;
  const Terms All = Matcher(*cast<Instruction>(Root.V)).flatten(Root, &Inner);
  if (count_if(All, [](Term T) { return T.Y; }) < 2)
    return;
  SmallVector<CellTimes, 2 * MaxWidth> Readings;
  for (const auto [Number, T] : enumerate(All)) {
    const size_t Before = Readings.size();
    for (const auto &[Factor, Other] : T.orders())
      if (const std::optional<Cell> C = matchCell(Factor))
        Readings.push_back(
            {unsigned(Number), *C,
             (Other ? Other : Lane{B.getFloat(1)}).negatedIf(Factor.Negated)});
    if (Readings.size() == Before)
      return;
  }
  for (const CellTimes &First : Readings)
    for (const bool IsMatrixFirst : {true, false})
      if (const Lanes Vector = findVector(Readings, First.Read, IsMatrixFirst);
          !Vector.empty())
        addSum({Root, First.Read, Inner}, Vector, IsMatrixFirst);
}

/// Where a \p T at \p Offset lies in the members of the buffer of \p C.
std::optional<BufferPath> MatrixFinder::findPath(const Cell &C, unsigned Offset,
                                                 Type *T) const {
  const unsigned Index = getResource(*C.Load);
  if (!HasMembers[Index])
    return std::nullopt;
  return findBufferPath(IF, IF.Resources[Index].Layout, /*IsExact=*/false,
                        {C.Address.Index ? C.Address.Index : B.getIndex(0),
                         C.Address.Stride, Offset},
                        T, getGreatestIndex(*C.Load));
}

/// Whether \p Rows rows from that of \p C on may be one matrix. They are not if
/// they have different names, or are different elements of an array of structs.
bool MatrixFinder::areInOneMember(const Cell &C, unsigned Rows) const {
  const unsigned Start = C.Address.Offset;
  const std::optional<BufferPath> First = findPath(C, Start, B.getFloatTy()),
                                  Last =
                                      findPath(C, Start + (Rows - 1) * RowSize,
                                               B.getFloatTy());
  if (!First || !Last)
    return !First && !Last;
  const auto [Left, Right] = std::mismatch(
      First->Steps.begin(), First->Steps.end(), Last->Steps.begin(),
      Last->Steps.end(), [](const BufferStep &L, const BufferStep &R) {
        return L.Constant == R.Constant;
      });
  return First->Steps.end() - Left <= 2 && Left != First->Steps.end() &&
         IF.Types[Left->Type].Kind != DataKind::Struct;
}

static Type *getMatrixType(Type *Scalar, unsigned Columns, unsigned Rows) {
  return ArrayType::get(withWidth(Scalar, Rows), Columns);
}

/// The type of a matrix of at least this size that the buffer declares at the
/// row of \p C, or null.
Type *MatrixFinder::findDeclared(const Cell &C, unsigned Columns,
                                 unsigned Rows) const {
  for (const unsigned AllColumns : seq_inclusive(Columns, MaxWidth))
    for (const unsigned AllRows : seq_inclusive(Rows, MaxWidth))
      if (Type *T = getMatrixType(B.getFloatTy(), AllColumns, AllRows);
          findPath(C, C.getRow() * RowSize, T))
        return T;
  return nullptr;
}

static Lanes getRoots(ArrayRef<Sum> Sums) {
  return map_to_vector<4>(Sums, [](const Sum &S) { return S.Root; });
}

/// \p Sums are in the order of their cells.
void MatrixFinder::tryProduct(const Product &P, ArrayRef<Sum> Sums) {
  const Lanes Roots = getRoots(Sums);
  if (Sums.size() < 2 || Sums.size() > MaxWidth ||
      !Replacements::areWhole(Roots) ||
      any_of(Roots, [&](Lane L) { return Invariant.contains(L); }))
    return;
  const Cell &First = Sums.front().First;
  const unsigned Columns = P.IsMatrixFirst ? P.Vector.size() : Sums.size();
  const unsigned Rows =
      P.IsMatrixFirst ? Sums.back().First.getComponent() + 1 : P.Vector.size();
  Type *Declared = Rows > 1 ? findDeclared(First, Columns, Rows) : nullptr;
  // Without a declared matrix, two rows are too few to assume one.
  if (!Declared &&
      (Rows == 1 || P.Vector.size() == 2 || !areInOneMember(First, Columns)))
    return;
  Type *Matrix = getMatrixType(B.getFloatTy(), Columns, Rows);
  // A larger declared matrix can be used if that only adds components to the
  // product.
  if (Declared && (P.IsMatrixFirst ? Declared->getArrayNumElements() == Columns
                                   : Declared->getArrayElementType() ==
                                         Matrix->getArrayElementType()))
    Matrix = Declared;
  Chosen.push_back({{P.IsMatrixFirst, P.Vector, to_vector<4>(Sums)},
                    Matrix,
                    Declared,
                    &Replacements::getFirst(Roots)});
  for (const Sum &S : Sums) {
    Taken.insert(S.Root.V);
    Taken.insert_range(S.Inner);
  }
}

Value *MatrixFinder::createMatrix(const Cell &C, Type *T, Type *Declared) {
  const auto Load = [&](Type *Loaded, unsigned Row) {
    const unsigned Number = C.getRow() + Row;
    auto *Call = cast<BufferLoadOp>(
        C.Address.Index
            ? B.createBufferLoad(Loaded, C.Load->getBuffer(), C.Address.Index,
                                 C.Address.Stride, Number * RowSize)
            : B.createBufferLoad(Loaded, C.Load->getBuffer(),
                                 B.getIndex(Number), RowSize, 0));
    if (const std::optional<unsigned> Greatest = getGreatestIndex(*C.Load))
      setGreatestIndex(*Call, *Greatest);
    return Call;
  };
  Value *Whole = Declared ? Load(Declared, 0) : nullptr;
  if (Declared == T)
    return Whole;
  Type *ColumnType = T->getArrayElementType();
  const SmallVector<int> Mask = to_vector(seq<int>(getWidth(ColumnType)));
  Value *Matrix = PoisonValue::get(T);
  for (const unsigned Index : seq<unsigned>(T->getArrayNumElements())) {
    Value *Column =
        Whole ? B.CreateShuffleVector(B.CreateExtractValue(Whole, Index), Mask)
              : Load(ColumnType, Index);
    Matrix = B.CreateInsertValue(Matrix, Column, Index);
  }
  return Matrix;
}

bool MatrixFinder::run(BasicBlock &Block) {
  Products.clear();
  Numbers.clear();
  Chosen.clear();
  Taken.clear();
  for (Instruction &I : Block)
    if (Matcher::isCandidate(I))
      for (const unsigned Index : seq(getWidth(I.getType())))
        addSum({&I, Index});

  // Try the longest sums first, since the first terms of a long sum also match
  // a smaller product.
  for (const unsigned Length : {4, 3, 2})
    for (Product &P : Products) {
      if (P.Vector.size() != Length)
        continue;
      erase_if(P.Sums, [&](const Sum &S) { return Taken.contains(S.Root.V); });
      sort(P.Sums, [](const Sum &L, const Sum &R) {
        return L.First.Address.Offset < R.First.Address.Offset;
      });
      for (ArrayRef<Sum> Rest = P.Sums; !Rest.empty();) {
        const Cell &First = Rest.front().First;
        size_t Count = P.IsMatrixFirst ? Rest.size() : 1;
        while (Count < std::min<size_t>(Rest.size(), MaxWidth) &&
               Rest[Count].First.getRow() == First.getRow() + Count &&
               areInOneMember(First, Count + 1))
          ++Count;
        tryProduct(P, Rest.take_front(Count));
        Rest = Rest.drop_front(Count);
      }
    }

  Replacements Replaced;
  for (const auto &[P, MatrixType, Declared, Place] : Chosen) {
    const Emitter E(B, *Place);
    const Cell &First = P.Sums.front().First;
    Value *Vector = E.create(P.Vector);
    Value *Matrix = createMatrix(First, MatrixType, Declared);
    Value *Result =
        P.IsMatrixFirst
            ? B.createMatrixMultiply(MatrixType->getArrayElementType(), Matrix,
                                     Vector)
            : B.createMatrixMultiply(
                  withWidth(B.getFloatTy(), MatrixType->getArrayNumElements()),
                  Vector, Matrix);
    SmallVector<unsigned, MaxWidth> Components;
    for (const Sum &S : P.Sums)
      Components.push_back(P.IsMatrixFirst ? S.First.getComponent()
                                           : S.First.getRow() - First.getRow());
    Replaced.add(B, getRoots(P.Sums), Components, E.mark(Result));
  }
  return Replaced.apply();
}

PreservedAnalyses RecoverMatricesPass::run(Module &M,
                                           ModuleAnalysisManager &AM) {
  const Interface *IF = getInterface(M, AM);
  if (!IF)
    return PreservedAnalyses::all();
  ShaderBuilder B(M);
  MatrixFinder Finder(*IF, B);
  if (!Finder.hasBuffers())
    return PreservedAnalyses::all();
  for (Function &F : M) {
    bool Changed = false;
    for (BasicBlock &Block : F)
      Changed |= Finder.run(Block);
    if (Changed)
      removeDeadCode(F);
  }
  return PreservedAnalyses::none();
}

//===- Instructions.td - Maxwell's encodings ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the encodings of Maxwell's instructions and their syntax, which is
/// nvdisasm's. Syntax.td explains the notation. The values of each modifier are
/// named in Modifiers.h.
///
//===----------------------------------------------------------------------===//

include "Syntax.td"

defvar SlowA = Unreused<RegA>;
def A : Src<"A", RegA>;
class B<Form form> : Src<"B", form.B>;
class C<Form form> : Src<"C", form.C>;
def Rd : Reg<"Rd", 0>;
def Ra : Reg<"Ra", 8>;
def Rb : Reg<"Rb", 20>;
def Rc : Reg<"Rc", 39>;
def Pc : SourcePred<"Pc", 39>;
/// A comparison writes its result, and its negation, each combined with Pc.
def PredPair : Seq<[Pred<"Pd", 3>, Pred<"Pq", 0>]>;

defvar FloatTests = ".F/.LT/.EQ/.LE/.GT/.NE/.GE/.NUM/.NAN/.LTU/.EQU/.LEU/.GTU/"
                    ".NEU/.GEU/.T";
defvar CCTests = FloatTests # "/.OFF/.LO/.SFF/.LS/.HI/.SFT/.HS/.OFT/.CSM_TA/"
                 ".CSM_TR/.CSM_MX/.FCSM_TA/.FCSM_TR/.FCSM_MX/.RLE/.RGT";
class FloatTest<int at> : Choice<"Test", [at, 4], FloatTests>;
class IntTest<list<int> runs>
    : Choice<"Test", runs, ".F/.LT/.EQ/.LE/.GT/.NE/.GE/.T">;
class CCTest<int at> : Choice<"CCTest", [at, 5], CCTests>;
class Logic<string key, int at> : Choice<key, [at, 2], ".AND/.OR/.XOR/?">;
def Combine : Logic<"Combine", 45>;
class Round<int at> : Choice<"Round", [at, 2], "/.RM/.RP/.RZ">;
class Denormals<int at> : Choice<"Denormals", [at, 2], "/.FTZ/.FMZ/?">;
class Ftz<int at> : Flag<"Denormals", at, ".FTZ">;
class Sat<int at> : Flag<"Sat", at>;
class X<int at> : Flag<"X", at>;
class BoolFloat<int at> : Flag<"BoolFloat", at, ".BF">;
def Signed : Choice<"Signed", [48, 1], ".U32/">;

//===----------------------------------------------------------------------===//
// Floats and doubles
//===----------------------------------------------------------------------===//

class AddSources<Form f, Source a = RegA> : Seq<[Src<"A", a, 48, 46>, Src<"B", f.B, 45, 49>]>;
class FmaSources<Form f> : Seq<[A, Src<"B", f.B, 48>, Src<"C", f.C, 49>]>;
class SetOperands<Form f, Source a = RegA>
    : Seq<[Dest<>, Src<"A", a, 43, 54>, Src<"B", f.B, 53, 44>, Pc]>;
class SetPOperands<Form f, Source a = RegA>
    : Seq<[PredPair, Src<"A", a, 43, 7>, Src<"B", f.B, 6, 44>, Pc]>;

foreach F = [AddendForm] # !tail(FloatForms) in
  def : Alu<"FADD", 0x5c58, F, [Ftz<44>, Round<39>, Sat<50>, Dest<>, AddSources<F>]>;
foreach F = FloatForms in {
  def : Alu<"FMUL", 0x5c68, F, [
    Denormals<44>, Choice<"Scale", [41, 3], "/.D2/.D4/.D8/.M8/.M4/.M2/?">,
    Round<39>, Sat<50>, Dest<>, A, Src<"B", F.B, 48>]>;
  def : Alu<"FMNMX", 0x5c60, F, [Ftz<44>, Dest<>, AddSources<F>, Pc]>;
  def : Alu<"FSET", 0x5800, F, [
    BoolFloat<52>, FloatTest<48>, Ftz<55>, Combine, SetOperands<F>]>;
  def : Alu<"FSETP", 0x5bb0, F, [FloatTest<48>, Ftz<47>, Combine, SetPOperands<F>]>;
  def : Alu<"FCHK", 0x5c88, F, [
    If<[39, 6, 0], [Text<".DIVIDE">], [Illegal]>, Pred<"Pd", 3>, AddSources<F>]>;
  def : Alu<"RRO", 0x5c90, F, [
    Choice<"", [39, 1], ".SINCOS/.EX2">, Rd, Src<"B", F.B, 45, 49>]>;
}
foreach F = FloatForms # [ConstCForm] in {
  def : Alu<"FFMA", 0x5980, F, [Denormals<53>, Round<51>, Sat<50>, Dest<>, FmaSources<F>]>;
  def : Alu<"FCMP", 0x5ba0, F, [
    If<[48, 4, 4], [], [FloatTest<48>]>, Ftz<47>, Rd, A, B<F>, C<F>]>;
}
def : Inst<"FADD", 0x0800, [
  Ftz<55>, Dest<52>, Src<"A", RegA, 56, 54>, Src<"B", FloatImm32, 53, 57>], "32I">;
def : Inst<"FMUL", 0x1e00, [Denormals<53>, Sat<55>, Dest<52>, A, Src<"B", FloatImm32>], "32I">;
/// The long immediates leave no room for C, which is then the destination.
def DestAsC : RegSource<"Rc", 0, 2>;
def : Inst<"FFMA", 0x0c00, [
  Denormals<53>, Sat<55>, Dest<52>, Src<"A", RegA, 56>, Src<"B", FloatImm32>,
  Src<"C", DestAsC, 57>], "32I">;
def : Inst<"MUFU", 0x5080, [
  Choice<"Mode", [20, 4], ".COS/.SIN/.EX2/.LG2/.RCP/.RSQ/.RCP64H/.RSQ64H/.SQRT/?/?/?/?/?/?/?">,
  Sat<50>, Rd, Src<"A", SlowA, 48, 46>]>;
def : Inst<"FSWZADD", 0x50f8, [
  Ftz<44>, Round<39>, Flag<"", 38, ".NDV">, Dest<>, A, B<AddendForm>, Silent<"Mask", [28, 8]>,
  Operand<!foreach(At, [34, 32, 30, 28], Choice<"", [At, 2], "PP/NP/PN/ZP">)>]>;

foreach F = [AddendForm] # !tail(DoubleForms) in
  def : Alu<"DADD", 0x5c70, F, [Round<39>, Dest<>, AddSources<F>]>;
foreach F = DoubleForms in {
  defvar Slow = UnreusedForm<F>;
  def : Alu<"DMUL", 0x5c80, F, [Round<39>, Dest<>, A, Src<"B", F.B, 48>]>;
  def : Alu<"DMNMX", 0x5c50, F, [Dest<>, AddSources<Slow, SlowA>, Pc]>;
  def : Alu<"DSET", 0x5900, F, [BoolFloat<52>, FloatTest<48>, Combine, SetOperands<Slow, SlowA>]>;
  def : Alu<"DSETP", 0x5b80, F, [FloatTest<48>, Combine, SetPOperands<Slow, SlowA>]>;
}
foreach F = DoubleForms # [ConstCForm] in
  def : Alu<"DFMA", 0x5b70, F, [Round<50>, Dest<>, FmaSources<F>]>;

//===----------------------------------------------------------------------===//
// Packed halves
//===----------------------------------------------------------------------===//

class Half<string name, Source s, int swizzle, int neg = None, int abs = None>
    : Src<name, s, neg, abs,
          part = [Choice<"Part" # name, [swizzle, 2], "/.F32/.H0_H0/.H1_H1">]>;
class HalfA<int neg = None, int abs = None> : Half<"A", RegA, 47, neg, abs>;
def HalfRegB : Half<"B", RegB, 28, 31, 30>;
def HalfImm : Seq<[Operand<[Real<"Half", "ImmHigh", [30, 9, 56, 1], 6>]>,
                   Operand<[Real<"Half", "Imm", [20, 10], 6>]>]>;
def HalfImm32 : Seq<[Operand<[Real<"Half", "ImmHigh", [36, 16], 0>]>,
                     Operand<[Real<"Half", "Imm", [20, 16], 0>]>]>;
def HalfResult : Choice<"Merge", [49, 2], "/.F32/.MRG_H0/.MRG_H1">;

class HAdd<int top, int sat, Item b> : Inst<"HADD2", top, [
  HalfResult, Ftz<39>, Sat<sat>, Rd, HalfA<43, 44>, b]>;
def : HAdd<0x5d10, 32, Half<"B", AddendRegB, 28, 31, 30>>;
def : HAdd<0x7a00, 52, Seq<[HalfImm, Ignored<51>, Ignored<53, 2>]>>;
def : HAdd<0x7a80, 52, Seq<[Src<"B", Const, 56, 54>, Ignored<51>, Ignored<53>]>>;
def : Inst<"HADD2", 0x2c00, [Ftz<55>, Sat<52>, Rd, Half<"A", RegA, 53, 56>, HalfImm32], "_32I">;

class HMul<int top, int sat, int negA, list<Item> b> : Inst<"HMUL2", top, [
  HalfResult, Denormals<39>, Sat<sat>, Rd, HalfA<negA, 44>, Seq<b>]>;
def : HMul<0x5d08, 32, None, [HalfRegB]>;
def : HMul<0x7800, 52, 43, [HalfImm, Ignored<51>, Ignored<53, 2>]>;
def : HMul<0x7880, 52, None, [Src<"B", Const, 43, 54>, Ignored<51>, Ignored<53>, Ignored<56>]>;
def : Inst<"HMUL2", 0x2a00, [Denormals<55>, Sat<52>, Rd, Half<"A", RegA, 53>, HalfImm32], "_32I">;

class HFma<int top, int denormals, int sat, Item b, Item c> : Inst<"HFMA2", top, [
  HalfResult, Denormals<denormals>, Sat<sat>, Rd, HalfA<>, b, c]>;
def : HFma<0x5d00, 37, 32, Half<"B", RegB, 28, 31>, Half<"C", RegC, 35, 30>>;
def : HFma<0x7000, 57, 52, HalfImm, Half<"C", RegC, 53, 51>>;
def : HFma<0x7080, 57, 52, Src<"B", Const, 56>, Half<"C", RegC, 53, 51>>;
def : HFma<0x6080, 57, 52, Half<"B", MovedRegB, 53, 56>, Src<"C", Const, 51>>;
def : Inst<"HFMA2", 0x2800, [
  Denormals<55>, Rd, Half<"A", RegA, 53>, HalfImm32, Src<"C", DestAsC, 52>], "_32I">;

class HSet<int top, int test, int bf, int ftz, Item b> : Inst<"HSET2", top, [
  BoolFloat<bf>, FloatTest<test>, Ftz<ftz>, Combine, Rd, HalfA<43, 44>, b, Pc]>;
def : HSet<0x5d18, 35, 49, 50, HalfRegB>;
def : HSet<0x7c00, 49, 53, 54, HalfImm>;
def : HSet<0x7c80, 49, 53, 54, Src<"B", Const, 56>>;

class HSetP<int top, int test, int both, Item b> : Inst<"HSETP2", top, [
  FloatTest<test>, Flag<"BothHalves", both, ".H_AND">, Ftz<6>, Combine, PredPair,
  HalfA<43, 44>, b, Pc]>;
def : HSetP<0x5d20, 35, 49, HalfRegB>;
def : HSetP<0x7e00, 49, 53, Seq<[HalfImm, Ignored<54>]>>;
def : HSetP<0x7e80, 49, 53, Src<"B", Const, 56, 54>>;

//===----------------------------------------------------------------------===//
// Conversions. A size is the logarithm of a number of bytes.
//===----------------------------------------------------------------------===//

class FloatType<string key, int at> : Choice<key, [at, 2], "?/.F16/.F32/.F64">;
class IntType<string name, int size, int sign, string names> : Seq<[
  Silent<name # "Size", [size, 2]>, Silent<name # "Signed", [sign, 1]>,
  Choice<"", [size, 2, sign, 1], names>]>;
defvar NarrowInts = ".U8/.U16/.U32/?/.S8/.S16/.S32/?";
defvar ToInteger = ".FLOOR/.CEIL/.TRUNC";

class Converted<Form f, list<Item> part>
    : Src<"B", Unreused<f.B>, 45, 49, part = part>;
def HighHalf : Flag<"PartB", 41, ".H1">;
def IntPart : If<[10, 2, 1], [Choice<"", [41, 2], "/?/.H1/?">],
                 [Choice<"PartB", [41, 2], "/.B1/.B2/.B3">]>;

defvar FloatSources = [
  ImmSource<Seq<[Real<"Half", "Imm", [20, 16], 0>, Ignored<56>]>>, FloatImm, DoubleImm];
foreach Size = [1, 2, 3] in {
  defvar From = Seq<[Fixed<"SrcSize", [10, 2], Size>, Text<".F" # !shl(8, Size)>]>;
  defvar ImmForm = Form<FloatSources[!sub(Size, 1)]>;
  foreach F = [RegForm, !if(!eq(Size, 1), PartConstForm, ConstForm), ImmForm] in
    def : Alu<"F2F", 0x5ca8, F, [
      Ftz<44>, FloatType<"DstSize", 8>, From,
      If<[8, 2, Size],
         [Silent<"ToInteger", [42, 1]>,
          Choice<"", [39, 2, 42, 1], !strconcat("/.PASS/.PASS/.PASS/.ROUND/", ToInteger)>],
         [Round<39>]>,
      Sat<50>, Dest<>, Converted<F, !if(!eq(Size, 1), [HighHalf], []<Item>)>]>;
  foreach F = [RegForm, PartConstForm, ImmForm] in
    def : Alu<"F2I", 0x5cb0, F, [
      Ftz<44>, IntType<"Dst", 8, 12, "?/.U16/.U32/.U64/?/.S16/.S32/.S64">, From,
      Choice<"Round", [39, 2], !strconcat("/", ToInteger)>, Dest<>, Converted<F, [HighHalf]>]>;
}
foreach F = [RegForm, PartConstForm, Form<IntImm>] in {
  def : Alu<"I2F", 0x5cb8, F, [
    FloatType<"DstSize", 8>, IntType<"Src", 10, 13, ".U8/.U16/.U32/.U64/.S8/.S16/.S32/.S64">,
    Round<39>, Dest<>, Converted<F, [IntPart]>]>;
  def : Alu<"I2I", 0x5ce0, F, [
    IntType<"Dst", 8, 12, NarrowInts>, IntType<"Src", 10, 13, NarrowInts>, Sat<50>, Dest<>,
    Converted<F, [IntPart]>]>;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

class IntAddSources<Form f> : Seq<[PairedSrc<"A", RegA, 48, 49>, PairedSrc<"B", f.B, 48, 48>]>;
/// The signedness of two factors, which is left out when it is the usual.
class Factors<int a, int b, string width = "32", int usual = 1>
    : Unless<[a, 1, usual, b, 1, usual], [
        Choice<"SignedA", [a, 1], ".U" # width # "/.S" # width>,
        Choice<"SignedB", [b, 1], ".U" # width # "/.S" # width>]>;
class High<int at> : Flag<"High", at, ".HI">;
class Wrap<int at> : Flag<"Wrap", at, ".W">;
class Bitwise<int at> : Choice<"Mode", [at, 2], ".AND/.OR/.XOR/.PASS_B">;
class ResultTest<int at> : Choice<"Test", [at, 2], "/.T/.Z/.NZ">;
class LeaShift<int at> : Unless<[at, 5, 0], [Number<"Shift", [at, 5]>]>;
def Reverse : Flag<"Reverse", 40, ".BREV">;
def ExtraPred : OptionalPred<"Pd", 48>;

foreach F = IntForms in {
  def : Alu<"IADD", 0x5c10, F, [PlusOne<48>, Sat<50>, X<43>, Dest<>, IntAddSources<F>]>;
  def : Alu<"ISCADD", 0x5c18, F, [PlusOne<48>, Dest<>, IntAddSources<F>, Number<"Shift", [39, 5]>]>;
  def : Alu<"LEA", 0x5bd0, F, [X<46>, ExtraPred, Dest<>, Src<"A", RegA, 45>, B<F>, LeaShift<39>]>;
  def : Alu<"IMUL", 0x5c38, F, [Factors<40, 41>, High<39>, Dest<>, Ra, B<UnreusedForm<F>>]>;
  def : Alu<"IMNMX", 0x5c20, F, [
    Signed, Choice<"Mode", [43, 2], "/.XLO/.XMED/.XHI">, Dest<>, A, B<F>, Pc]>;
  def : Alu<"ISET", 0x5b50, F, [
    BoolFloat<44>, IntTest<[49, 3]>, Signed, X<43>, Combine, Dest<>, A, B<F>, Pc]>;
  def : Alu<"ISETP", 0x5b60, F, [IntTest<[49, 3]>, Signed, X<43>, Combine, PredPair, A, B<F>, Pc]>;
  def : Alu<"LOP", 0x5c40, F, [
    Bitwise<41>, X<43>, ResultTest<44>, ExtraPred, Dest<>, Src<"A", RegA, inv = 39>,
    Src<"B", F.B, inv = 40>]>;
  def : Alu<"SHL", 0x5c48, F, [Wrap<39>, X<43>, Dest<>, A, B<F>]>;
  def : Alu<"SHR", 0x5c28, F, [
    Signed, Wrap<39>, Choice<"X", [43, 2], "/?/.X/.XHI">, Reverse, Dest<>, A, B<F>]>;
  def : Alu<"BFE", 0x5c00, F, [Signed, Reverse, Dest<>, A, B<F>]>;
  def : Alu<"FLO", 0x5c30, F, [
    Signed, Flag<"Reverse", 41, ".SH">, Dest<>, Src<"B", Unreused<F.B>, inv = 40>]>;
  def : Alu<"POPC", 0x5c08, F, [Rd, Src<"B", Unreused<F.B>, inv = 40>]>;
  def : Alu<"SEL", 0x5ca0, F, [Rd, A, B<F>, Pc]>;
  def : Alu<"MOV", 0x5c98, F, [Rd, B<F>, Unless<[39, 4, 15], [Number<"Mask", [39, 4]>]>]>;
}
foreach F = IntForms # [ConstCForm] in {
  defvar Slow = UnreusedForm<F>;
  def : Alu<"IMAD", 0x5a00, F, [
    Factors<48, 53>, High<54>, PlusOne<51>, Sat<50>, X<49>, Dest<>,
    PairedSrc<"A", SlowA, 51, 52>, B<Slow>, PairedSrc<"C", Slow.C, 51, 51>]>;
  def : Alu<"IMADSP", 0x5a80, F, [
    Choice<"PartA", [48, 3], ".U32/.S32/.U24/.S24/.U16H0/.S16H0/.U16H1/.S16H1">,
    Choice<"PartB", [53, 2], ".U24/.S24/.U16H0/.S16H0">,
    If<[48, 1, 0, 53, 1, 0], [Text<".U">], [Text<".S">]>,
    Choice<"PartC", [51, 2], "32/24/16H0/?">, Dest<>, Ra, B<Slow>, C<Slow>]>;
  def : Alu<"ICMP", 0x5b40, F, [IntTest<[49, 3]>, Signed, Rd, A, B<F>, C<F>]>;
  def : Alu<"BFI", 0x5bf0, F, [Dest<>, A, B<F>, C<F>]>;
  def : Alu<"PRMT", 0x5bc0, F, [
    Choice<"Mode", [48, 4], "/.F4E/.B4E/.RC8/.ECL/.ECR/.RC16/?/?/?/?/?/?/?/?/?">,
    Rd, A, B<F>, C<F>]>;
}
def : Inst<"IADD", 0x1c00, [
  Choice<"", [55, 2], "/?//.PO">, Sat<54>, X<53>, Dest<52>, PairedSrc<"A", RegA, 55, 56>,
  Silent<"NegB", [55, 1]>, Src<"B", IntImm32>], "32I">;
def : Inst<"ISCADD", 0x1400, [Dest<52>, A, Src<"B", IntImm32>, Number<"Shift", [53, 5]>], "32I">;
def : Inst<"IMUL", 0x1f00, [Factors<54, 55>, High<53>, Dest<52>, Ra, Src<"B", IntImm32>], "32I">;
def : Inst<"IMAD", 0x1000, [
  Factors<54, 57>, High<53>, PlusOne<55>, Dest<52>, PairedSrc<"A", SlowA, 55, 56>,
  Src<"B", IntImm32>, PairedSrc<"C", Unreused<DestAsC>, 55, 55>], "32I">;
def : Inst<"LOP", 0x0400, [
  Bitwise<53>, X<57>, Dest<52>, Src<"A", RegA, inv = 55>, Src<"B", BitsImm32, inv = 56>], "32I">;
def : Inst<"MOV", 0x0100, [
  Ignored<51>, Rd, Src<"B", BitsImm32>, Unless<[12, 4, 15], [Number<"Mask", [12, 4]>]>], "32I">;

def UnsignedImm : ImmSource<Hex<"Imm", Imm20Bits>>;
class Add3Src<string name, Source s, int neg, int part>
    : Src<name, s, neg, part = [Choice<"Part" # name, [part, 2], "/.H0/.H1/?">]>;
def : Alu<"IADD3", 0x5cc0, RegForm, [
  Choice<"Mode", [37, 2], "/.RS/.LS/?">, X<48>, Dest<>, Add3Src<"A", RegA, 51, 35>,
  Add3Src<"B", RegB, 50, 33>, Add3Src<"C", RegC, 49, 31>]>;
// nvdisasm prints this immediate as unsigned, but it is not.
foreach F = [ConstForm, Form<ImmSource<Seq<[Hex<"", Imm20Bits>, Silent<"Imm", Imm20Bits, 1>]>>>] in
  def : Alu<"IADD3", 0x5cc0, F, [
    X<48>, Dest<>, Src<"A", RegA, 51>, Src<"B", F.B, 50>, Src<"C", RegC, 49>]>;

class LeaHigh<int top, Form f, int x, int neg, int shift> : Inst<"LEA", top, [
  Implied<"High">, Text<".HI">, X<x>, ExtraPred, Dest<>, Src<"A", RegA, neg>, B<f>, C<f>,
  LeaShift<shift>]>;
def : LeaHigh<0x5bd8, RegForm, 38, 37, 28>;
def : LeaHigh<0x1800, ConstForm, 57, 56, 51>;

def : Inst<"LOP3", 0x5be0, [
  Text<".LUT">, X<38>, ResultTest<36>, ExtraPred, Dest<>, A, B<RegForm>, C<RegForm>,
  Number<"Mask", [28, 8]>]>;
class Lop3<int top, int x, Form f> : Inst<"LOP3", top, [
  Text<".LUT">, X<x>, Dest<>, A, B<f>, C<f>, Number<"Mask", [48, 8]>]>;
def : Lop3<0x3c00, 57, Form<IntImm>>;
def : Lop3<0x0200, 56, ConstForm>;

class Funnel<int top, Form f, string direction> : Alu<"SHF", top, f, [
  Implied<"Left", !eq(direction, ".L")>, Text<direction>, Wrap<50>,
  Choice<"Mode", [37, 2], "/?/.U64/.S64">, Silent<"High", [48, 1]>, Silent<"X", [49, 1]>,
  Choice<"", [48, 2], "/.HI/.X/.XHI">, Dest<>, A, B<f>, C<f>]>;
foreach F = [RegForm, Form<ImmSource<Seq<[Hex<"Imm", [20, 6]>, Ignored<56>]>>>] in {
  def : Funnel<0x5bf8, F, ".L">;
  def : Funnel<0x5cf8, F, ".R">;
}

defvar XmadModes = "/.CLO/.CHI/.CSFU";
class Xmad<int top, Form f, int psl, int mrg, int x, int highB, Item mode> : Inst<"XMAD", top, [
  Factors<48, 49, "16", 0>, Flag<"Left", psl, ".PSL">, mode, Flag<"Merge", mrg, ".MRG">, X<x>,
  Dest<>, Src<"A", RegA, part = [Flag<"PartA", 53, ".H1">]>,
  Src<"B", f.B, part = [Flag<"PartB", highB, ".H1">]>, C<f>]>;
def LongXmadMode : Choice<"Mode", [50, 3], XmadModes # "/.CBCC/?/?/?">;
def ShortXmadMode : Choice<"Mode", [50, 2], XmadModes>;
def : Xmad<0x5b00, RegForm, 36, 37, 38, 35, LongXmadMode>;
def : Xmad<0x3600, Form<ShortImm<>>, 36, 37, 38, None, Seq<[LongXmadMode, Ignored<56>]>>;
def : Xmad<0x4e00, PartConstForm, 55, 56, 54, 52, ShortXmadMode>;
def : Xmad<0x5100, ConstCForm, None, None, 54, 52, ShortXmadMode>;

//===----------------------------------------------------------------------===//
// Video instructions, which work on a byte, a half or the whole of each source
//===----------------------------------------------------------------------===//

class VideoType<int part> : Choice<"", [part, 3], "8/8/8/8/16/16/32/?">;
class VideoSign<string key, int at> : Choice<key, [at, 1], ".U/.S">;
class VideoPart<string key, int at> : Choice<key, [at, 3], "/.B1/.B2/.B3//.H1//?">;

/// Bit 50 says whether B is a register. A shift count has no sign.
class Video<bit reg, bit shift = 0, Source imm = ShortImm<>> {
  Item AllTypes = Seq<[
    Fixed<"", [50, 1], reg>, VideoSign<"SignedA", 48>, VideoType<36>,
    !if(shift, Text<".U">, VideoSign<"SignedB", 49>), !if(reg, VideoType<28>, Text<"16">)]>;
  /// Signed words are the default.
  Item Types = Unless<[36, 3, 6, 48, 1, 1] # !if(reg, [28, 3, 6], []<int>) #
                          !if(shift, []<int>, [49, 1, 1]), [AllTypes]>;
  list<Item> PartA = [VideoPart<"PartA", 36>];
  list<Item> PartB = !if(reg, [VideoPart<"PartB", 28>], []<Item>);
  Source B = !if(reg, RegB, imm);
  Item Sources = Seq<[Src<"A", RegA, part = PartA>, Src<"B", B, part = PartB>]>;
}
def VideoMerge : Choice<"Merge", [51, 3], ".MRG_16H/.MRG_16L/.MRG_8B0/.MRG_8B2/.ACC/.MIN/.MAX/">;
def UnsignedDest : Choice<"DstSigned", [54, 1], ".UD/">;

def NegatedShortImm : If<[20, 16, 0], [Operand<[Text<"0x0">]>],
                         [PairedSrc<"B", Source<UnsignedShortImm.Items>, 56, 56>]>;
class VmadSources<Video v, Source a, Form f> : Seq<[
  PairedSrc<"A", a, 53, 54, v.PartA>, Src<"B", f.B, part = v.PartB>, PairedSrc<"C", f.C, 53, 53>]>;

foreach IsReg = [0, 1] in {
  defvar V = Video<IsReg>;
  defvar Operands = Seq<[Dest<>, V.Sources, C<RegForm>]>;
  def : Inst<"VADD", 0x2000, [
    UnsignedDest, V.Types, PlusOne<56>, Sat<55>, VideoMerge, Dest<>,
    PairedSrc<"A", RegA, 56, 57, V.PartA>,
    !if(IsReg, PairedSrc<"B", RegB, 56, 56, V.PartB>, NegatedShortImm), C<RegForm>]>;
  def : Inst<"VABSDIFF", 0x5400, [Flag<"DstSigned", 54, ".SD">, V.Types, Sat<55>, VideoMerge, Operands]>;
  def : Inst<"VMNMX", 0x3a00, [
    UnsignedDest, V.Types, Flag<"High", 56, ".MX">, Sat<55>, VideoMerge, Operands]>;
  defvar MadForm = !if(IsReg, RegForm, Form<UnsignedShortImm>);
  defvar Narrow = VmadSources<V, RegA, MadForm>;
  defvar Word = VmadSources<V, SlowA, UnreusedForm<MadForm>>;
  def : Inst<"VMAD", 0x5f00, [
    V.Types, PlusOne<53>, Choice<"Scale", [51, 2], "/.SHR_7/.SHR_15/?">, Sat<55>, Dest<>,
    If<[36, 3, 6], [Word], [!if(IsReg, If<[28, 3, 6], [Word], [Narrow]>, Narrow)]>]>;
  def : Inst<"VSET", 0x4000, [IntTest<[54, 3]>, V.Types, VideoMerge, Operands]>;
  def : Inst<"VSETP", 0x50f0, [
    IntTest<[43, 2, 47, 1]>, !if(IsReg, V.Types, V.AllTypes), Combine, PredPair, V.Sources, Pc]>;
  defvar S = Video<IsReg, 1, UnsignedShortImm>;
  defvar Shift = [UnsignedDest, S.Types, Wrap<49>, Sat<55>, VideoMerge, Dest<>, S.Sources, C<RegForm>];
  def : Inst<"VSHL", 0x5700, Shift>;
  def : Inst<"VSHR", 0x5600, Shift>;
}
def : Inst<"VABSDIFF4", 0x5000, [
  Flag<"DstSigned", 38, ".SD">, Factors<48, 49, "8">, Sat<50>, Choice<"Merge", [53, 2], "/.ACC/?/?">,
  Silent<"Mask", [51, 2, 36, 2]>,
  Choice<"", [51, 2, 36, 2], "?/.X/.Y/.XY/.Z/.XZ/.YZ/.XYZ/.W/.XW/.YW/.XYW/.ZW/.XZW/.YZW/">, Dest<>,
  Src<"A", RegA, part = [Choice<"PartA", [32, 4],
    ".0000/.1111/.2222/.3333//.4321/.5432/.6543/.3201/.3012/.0213/.3120/.1230/.2310/?/?">]>,
  If<[28, 4, 15], [Src<"B", ShortImm<[20, 8]>>], [Src<"B", RegB, part = [Choice<"PartB", [28, 4],
    ".4444/.5555/.6666/.7777//.6543/.5432/.4321/.4567/.6745/.5476/?/?/?/?/?">]>]>,
  C<RegForm>]>;

//===----------------------------------------------------------------------===//
// Predicates, condition codes and special registers
//===----------------------------------------------------------------------===//

def PredLogic : Seq<[Logic<"Mode", 24>, Combine]>;
def PredSources : Seq<[SourcePred<"Pa", 12>, SourcePred<"Pb", 29>, Pc]>;
def : Inst<"PSET", 0x5088, [BoolFloat<44>, PredLogic, Dest<>, PredSources]>;
def : Inst<"PSETP", 0x5090, [PredLogic, PredPair, PredSources]>;
def CC : Operand<[Text<"CC">]>;
def : Inst<"CSET", 0x5098, [BoolFloat<44>, CCTest<8>, Combine, Dest<>, CC, Pc]>;
def : Inst<"CSETP", 0x50a0, [CCTest<8>, Combine, PredPair, CC, Pc]>;

def FlagFile : Named<"Mode", [40, 1], "PR/CC">;
def Byte : Choice<"PartA", [41, 2], "/.B1/.B2/.B3">;
foreach F = IntForms in
  def : Alu<"P2R", 0x5ce8, F, [Byte, Rd, FlagFile, A, B<F>]>;
foreach F = [RegForm, ConstForm, Form<UnsignedImm>] in
  def : Alu<"R2P", 0x5cf0, F, [
    FlagFile, Src<"A", RegA, part = [Byte]>,
    !if(F.B.Immediate, Unless<[20, 19, 0xffff, 56, 1, 0], [B<F>]>, B<F>)]>;

def : Inst<"S2R", 0xf0c8, [Rd, Operand<[SpecialRegister]>]>;
def : Inst<"CS2R", 0x50c8, [Rd, Operand<[SpecialRegister]>]>;
def : Inst<"LEPC", 0x50d0, [Rd]>;

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

class Condition<int at> : Unless<[at, 5, 15], [Operand<[Text<"CC">, CCTest<at>]>]>;
/// A branch's opcode has only twelve bits.
def Bit51 : Ignored<51>;
class Target<Item direct> : Seq<[
  Bit51, Silent<"Indirect", [5, 1]>, If<[5, 1, 1], [BankAddress<[BankOffset]>], [Operand<[direct]>]>]>;
class RegisterTarget<int width> : Seq<[
  Bit51, Silent<"Indirect", [5, 1]>,
  If<[5, 1, 1], [IndexedConst<"RZ">],
     [Ra, Unless<[20, width, 0], [Text<" ">, SignedHex<"Imm", [20, width]>]>]>]>;
def Absolute : Hex<"Imm", [20, 32]>;
def Limit : Flag<"", 6, ".LMT">;
def Uniform : Flag<"", 7, ".U">;
def NoIncrement : Choice<"", [6, 1], ".NOINC/">;

def : Inst<"BRA", 0xe240, [Uniform, Limit, Condition<0>, Target<Relative>]>;
def : Inst<"JMP", 0xe210, [Uniform, Limit, Condition<0>, Target<Absolute>]>;
def : Inst<"BRX", 0xe250, [Limit, Condition<0>, RegisterTarget<24>]>;
def : Inst<"JMX", 0xe200, [Limit, Condition<0>, RegisterTarget<32>]>;
def : Unguarded<"CAL", 0xe260, [NoIncrement, Target<Relative>]>;
def : Unguarded<"JCAL", 0xe220, [NoIncrement, Target<Absolute>]>;
def : Unguarded<"PRET", 0xe270, [NoIncrement, Target<Relative>]>;
def : Unguarded<"PLONGJMP", 0xe280, [Target<Relative>]>;
def : Unguarded<"SSY", 0xe290, [Target<Relative>]>;
def : Unguarded<"PBK", 0xe2a0, [Target<Relative>]>;
def : Unguarded<"PCNT", 0xe2b0, [Target<Relative>]>;
def : Unguarded<"PEXIT", 0xe230, [Bit51, Operand<[Relative]>]>;
def : Inst<"EXIT", 0xe300, [Bit51, Flag<"", 5, ".KEEPREFCOUNT">, Condition<0>]>;
def : Inst<"LONGJMP", 0xe310, [Bit51, Condition<0>]>;
def : Inst<"RET", 0xe320, [Bit51, Condition<0>]>;
def : Inst<"KIL", 0xe330, [Bit51, Condition<0>]>;
def : Inst<"BRK", 0xe340, [Bit51, Condition<0>]>;
def : Inst<"CONT", 0xe350, [Bit51, Condition<0>]>;
def : Inst<"SYNC", 0xf0f8, [Condition<0>]>;
def : Inst<"NOP", 0x50b0, [
  Flag<"", 13, ".TRIG">, Condition<8>, Unless<[20, 16, 0], [Number<"", [20, 16]>]>]>;

def : Unguarded<"RTT", 0xe360, [Bit51, Choice<"", [0, 2], "/.TERMINATE/.FALLTHROUGH/.PREEMPTED">]>;
def : Unguarded<"SAM", 0xe370, [Bit51]>;
def : Unguarded<"RAM", 0xe380, [Bit51]>;
def : Unguarded<"IDE", 0xe390, [Bit51, Choice<"", [5, 1], ".EN/">, Number<"", [20, 16]>]>;
def : Unguarded<"BPT", 0xe3a0, [
  Bit51, Choice<"", [6, 3], ".DRAIN_ILLEGAL/.CAL/.PAUSE/.TRAP/.INT/.DRAIN/?/?">,
  Unless<[20, 20, 0], [Number<"", [20, 20]>]>]>;
def : Unguarded<"GETCRSPTR", 0xe2c0, [Bit51, Rd]>;
def : Unguarded<"GETLMEMBASE", 0xe2d0, [Bit51, Rd]>;
def : Unguarded<"SETCRSPTR", 0xe2e0, [Bit51, Ra]>;
def : Unguarded<"SETLMEMBASE", 0xe2f0, [Bit51, Ra]>;

//===----------------------------------------------------------------------===//
// Warps and barriers
//===----------------------------------------------------------------------===//

def : Inst<"VOTE", 0x50d8, [
  Choice<"Mode", [48, 2], ".ALL/.ANY/.EQ/?">, OptionalReg<"Rd", 0>, Pred<"Pd", 45>, Pc]>;
def : Inst<"VOTE", 0x50e0, [
  Implied<"Culling">, Text<".VTG">, Choice<"", [48, 2], ".R/.A/.RA/?">, Number<"", [20, 28]>]>;
foreach Lane = [0, 1] in
  foreach Mask = [0, 1] in
    def : Inst<"SHFL", 0xef10, [
      Fixed<"", [28, 1], Lane>, Fixed<"", [29, 1], Mask>,
      Choice<"Mode", [30, 2], ".IDX/.UP/.DOWN/.BFLY">, Pred<"Pd", 48>, Rd, Ra,
      !if(Lane, Number<"Imm", [20, 5]>, Rb), !if(Mask, Number<"Mask", [34, 13]>, Rc)]>;

def BarrierId : If<[44, 1, 1], [Number<"", [8, 8]>], [Ra]>;
def BarrierCount : If<[43, 1, 1], [Number<"Imm", [20, 12]>], [Rb]>;
def OptionalBarrierCount : Unless<[43, 1, 1, 20, 12, 0], [BarrierCount]>;
class Barrier<int mode, list<Item> items> : Inst<"BAR", 0xf0a8, [
  Fixed<"Mode", [32, 3], mode>, Silent<"ImmediateCount", [43, 1]>, Seq<items>]>;
def NoPredicate : Fixed<"", [39, 4], PT>;
def : Barrier<0, [NoPredicate, Text<".SYNC">, BarrierId, OptionalBarrierCount]>;
def : Barrier<1, [NoPredicate, Text<".ARV">, BarrierId, BarrierCount]>;
def : Barrier<2, [Choice<"Combine", [35, 2], ".RED.POPC/.RED.AND/.RED.OR/?">, BarrierId,
                  OptionalBarrierCount, Pc]>;
def : Barrier<3, [Text<".SCAN">, BarrierId, BarrierCount, Pc]>;
def : Inst<"B2R", 0xf0b8, [Fixed<"Mode", [32, 2], 0>, Rd, Number<"", [8, 8]>]>;
def : Inst<"B2R", 0xf0b8, [
  Fixed<"Mode", [32, 2], 1>, Fixed<"", [8, 8], RZ>, Text<".RESULT">, Rd, OptionalPred<"Pd", 45>]>;
def : Inst<"B2R", 0xf0b8, [Fixed<"Mode", [32, 2], 2>, Fixed<"", [8, 8], RZ>, Text<".WARP">, Rd]>;
def : Inst<"R2B", 0xf0c0, [Choice<"", [32, 2], "/.RESULT/.WARP/?">, Number<"", [28, 4]>, Rb]>;
def : Inst<"MEMBAR", 0xef98, [
  Choice<"Mode", [8, 2], ".CTA/.GL/.SYS/.VC">, Choice<"", [0, 2], "/.IVALLD/.IVALLT/.IVALLTD">]>;
def : Inst<"DEPBAR", 0xf0f0, [
  If<[29, 1, 1], [Text<".LE">, Named<"", [26, 3], "SB0/SB1/SB2/SB3/SB4/SB5/?/?">, Number<"", [20, 6]>]>,
  Unless<[0, 6, 0], [Operand<[BitSet<[0, 6]>]>]>]>;

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

class Size<int at, string last = ".128/?">
    : Choice<"Size", [at, 3], ".U8/.S8/.U16/.S16//.64/" # last>;
class Wide<int at> : Flag<"Wide", at, ".E">;
class LoadCache<int at> : Choice<"Cache", [at, 2], "/.CG/.CI/.CV">;
class StoreCache<int at> : Choice<"", [at, 2], "/.CG/.CS/.WT">;
def Memory : Address<[20, 24]>;
/// Stores keep their data where other instructions have the destination.
def Data : Reg<"Data", 0>;

def : Inst<"LDC", 0xef90, [
  Size<48, "?/?">, Choice<"Mode", [44, 2], "/.IL/.IS/.ISL">, Rd, IndexedConst<"0x0">]>;
def : Inst<"LDG", 0xeed0, [Wide<45>, LoadCache<46>, Size<48, ".128/.U.128">, Rd, Memory]>;
/// The sparse forms tell whether the memory was mapped.
class Sparse<int at> : Named<"Sparse", [at, 3], "PT/P6/P5/P4/P3/P2/P1/P0">;
def : Inst<"LDG", 0xeec8, [
  Wide<45>, LoadCache<46>, Size<48, ".128/.U.128">, Sparse<41>, Rd, Address<[20, 20]>]>;
def : Inst<"STG", 0xeed8, [Wide<45>, StoreCache<46>, Size<48>, Memory, Data]>;
def : Inst<"LDL", 0xef40, [Choice<"", [44, 2], "/.LU/.CI/.CV">, Size<48>, Rd, Memory]>;
def : Inst<"STL", 0xef50, [StoreCache<44>, Size<48>, Memory, Data]>;
def : Inst<"LDS", 0xef48, [Flag<"", 44, ".U">, If<[44, 1, 1, 48, 3, 4], [Text<".32">], [Size<48>]>, Rd, Memory]>;
def : Inst<"STS", 0xef58, [Size<48>, Memory, Data]>;
def : Inst<"LD", 0x8000, [
  Wide<52>, LoadCache<56>, Size<53, ".128/.U.128">, Rd, Address<[20, 32]>, OptionalPred<"Pa", 58>]>;
def : Inst<"ST", 0xa000, [
  Wide<52>, StoreCache<56>, Size<53>, Address<[20, 32]>, Data, OptionalPred<"Pa", 58>]>;

defvar Reductions = ".ADD/.MIN/.MAX/.INC/.DEC/.AND/.OR/.XOR";
class Reduction<int at> : Choice<"Mode", [at, 3], Reductions>;
class Atomic<int at, string tenth = "?">
    : Choice<"Mode", [at, 4], Reductions # "/.EXCH/?/" # tenth # "/?/?/?/?/?">;
class AtomicType<int at, string last = "?/?">
    : Choice<"Type", [at, 3], "/.S32/.U64/.F32.FTZ.RN/.F16x2.FTZ.RN/.S64/" # last>;
def SparseAddress : If<[8, 8, RZ], [Illegal], [RegAddress]>;
def GlobalAtomicAddress : Address<[28, 20]>;
def SharedAtomicAddress : Address<[30, 22], 2>;
/// A compare-and-swap has the comparand and the new value in one run of
/// registers, unless `Zero` says that one of them is zero.
class SwapData<int zero, int wide> : Seq<[
  Silent<"Zero", [zero, 2]>, Silent<"Swaps64", [wide, 1]>,
  If<[zero, 2, 0],
     [If<[21, 7, 127], [Illegal]>, If<[wide, 1, 1, 20, 8, 253], [Illegal]>,
      Rb, Operand<[If<[wide, 1, 1], [NextRegister<20, 2>], [NextRegister<20, 1>]>]>],
     [If<[zero, 2, 2, 20, 8, RZ], [Illegal]>,
      If<[zero, 2, 1], [Rb, Operand<[Text<"RZ">]>],
         [If<[zero, 2, 2], [Operand<[Text<"RZ">]>, Rb], [Illegal]>]>]>]>;

def : Inst<"ATOM", 0xed00, [Wide<48>, Atomic<52, ".SAFEADD">, AtomicType<49>, Rd, GlobalAtomicAddress, Reg<"Data", 20>]>;
def : Inst<"ATOM", 0xeef0, [
  Wide<48>, Text<".CAS">, Flag<"", 49, ".64">, Rd, GlobalAtomicAddress, SwapData<50, 49>]>;
def : Inst<"ATOM", 0xee60, [
  Wide<48>, Atomic<44, ".SAFEADD">, AtomicType<49>, Sparse<41>, Rd, SparseAddress, Reg<"Data", 20>]>;
def : Inst<"ATOM", 0xee70, [
  Wide<48>, Text<".CAS">, Flag<"", 49, ".64">, Sparse<41>, Rd, SparseAddress, SwapData<50, 49>]>;
def : Inst<"RED", 0xebf8, [Wide<48>, Reduction<23>, AtomicType<20>, GlobalAtomicAddress, Data]>;
def : Inst<"ATOMS", 0xec00, [
  Atomic<52>, Choice<"SharedType", [28, 2], "/.S32/.U64/.S64">, Rd, SharedAtomicAddress, Reg<"Data", 20>]>;
foreach Mode = [0, 1, 2] in
  def : Inst<"ATOMS", 0xee00, [
    Fixed<"Mode", [53, 2], Mode>, Choice<"", [53, 2], ".CAST/.CAST.SPIN/.CAS/?">,
    Flag<"", 52, ".64">,
    Rd, SharedAtomicAddress, SwapData<28, 52>]>;

class CacheControl<int width> : If<[0, 4, 6],
  [If<[8, 8, RZ, 22, width, 0], [Text<".IVALL">], [Illegal]>],
  [Choice<"", [0, 4], "?/.PF1/.PF1.5/.PF2/.WB/.IV/?/.RS/?/.RSLB/?/?/?/?/?/?">, Address<[22, width], 2>]>;
def CacheKind : Seq<[Wide<52>, Choice<"", [4, 3], "/.U/.C/.I/.CRS/?/?/?">]>;
def : Inst<"CCTL", 0xef60, [CacheKind, If<[0, 4, 0], [Text<".QRY1[">, Sum<[22, 30], 2>, Text<"]">], [CacheControl<30>]>]>;
def : Inst<"CCTLL", 0xef80, [Fixed<"", [4, 2], 0>, CacheControl<22>]>;
def : Inst<"CCTLT", 0xebf0, [Fixed<"", [0, 2], 0>, Fixed<"", [36, 13], 0>, Text<".IVALL">]>;
def : Inst<"CCTLT", 0xebf0, [Fixed<"", [0, 2], 1>, Text<".IVTH">, Number<"", [36, 13]>]>;
def : Inst<"CCTLT", 0xebe8, [Fixed<"", [0, 2], 1>, Text<".IVTH">, Rc]>;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

def AttributeSize : Choice<"Size", [47, 2], "/.64/.96/.128">;
def Output : Flag<"Output", 32, ".O">;
/// Only a patch attribute has both a register and an offset. Another with a
/// register is `.PHYS`: its address is the result of AL2P.
def AttributeKind : If<[31, 1, 1], [Text<".P">],
  [Unless<[8, 8, RZ], [If<[20, 11, 0], [Text<".PHYS">], [Illegal]>]>]>;
def Attribute : Operand<[Silent<"Patch", [31, 1]>, Text<"a[">, Sum<[20, 11], 0, [20, 10]>, Text<"]">]>;
def : Inst<"ALD", 0xefd8, [Output, AttributeKind, AttributeSize, Rd, Attribute, OptionalReg<"Rc", 39>]>;
def : Inst<"AST", 0xeff0, [AttributeKind, AttributeSize, Attribute, Data, OptionalReg<"Rc", 39>]>;
def : Inst<"AL2P", 0xefa0, [
  Output, AttributeSize, OptionalPred<"Pd", 44>, Rd,
  If<[8, 8, RZ], [Unless<[20, 10, 0], [Number<"", [20, 10]>]>],
     [Ra, Unless<[20, 11, 0], [Operand<[SignedHex<"Offset", [20, 11]>]>]>]>]>;

class Ipa<int indexed, list<Item> address, Item rest> : Inst<"IPA", 0xe000, [
  Fixed<"", [38, 1], indexed>, Text<!if(indexed, ".IDX", "")>,
  Choice<"Mode", [54, 2], ".PASS//.CONSTANT/.SC">, Choice<"Where", [52, 2], "/.CENTROID/.OFFSET/?">,
  Sat<51>, Rd, Operand<[Text<"a[">, Seq<address>, Text<"]">]>, Rb, OptionalReg<"Rc", 39>, rest]>;
def IpaPredicate : SourcePred<"Pc", 47>;
def : Ipa<0, [Fixed<"Ra", [8, 8], RZ>, Hex<"Offset", [28, 10]>], Unless<[47, 4, PT], [IpaPredicate]>>;
def : Ipa<1, [Register<"Ra", 8>], IpaPredicate>;

def : Inst<"ISBERD", 0xefd0, [
  Output, Choice<"Mode", [33, 2], "/.PATCH/.PRIM/.ATTR">, Flag<"Skew", 31>,
  Choice<"", [47, 2], "/.U16/.32/?">, Rd, RegAddress]>;
class Out<int top, Form f> : Inst<"OUT", top, [
  Choice<"Mode", [39, 2], "?/.EMIT/.CUT/.EMIT_THEN_CUT">, Rd, Ra, Src<"B", Unreused<f.B>>]>;
def : Out<0xfbe0, RegForm>;
def : Out<0xebe0, ConstForm>;
def : Out<0xf6e0, Form<IntImm>>;
def : Inst<"PIXLD", 0xefe8, [
  Choice<"Mode", [31, 3], "/.COVMASK/.COVERED/.OFFSET/.CENTROID_OFFSET/.MY_INDEX/?/?">, Rd,
  OptionalPred<"Pd", 45>, Address<[20, 8]>]>;

//===----------------------------------------------------------------------===//
// Textures
//===----------------------------------------------------------------------===//

def Slot : Number<"Slot", [36, 13]>;
def NoSlot : Operand<[Text<"0x0">]>;
def Phase : Hint<[0, 2], "/.T/.P/">;
def NoDep : Seq<[Flag<"", 49, ".NODEP">, Phase]>;
def Ndv : Flag<"", 35, ".NDV">;
def Compare : Flag<"Compare", 50, ".DC">;
class Offsets<int at> : Flag<"Offsets", at, ".AOFFI">;
class Clamp<int at> : Flag<"Clamp", at, ".LC">;
class Channel<int at> : Choice<"Channel", [at, 2], ".R/.G/.B/.A">;
def Mask : Number<"Mask", [31, 4]>;
def Shape : Seq<[
  Named<"Shape", [28, 3], "1D/ARRAY_1D/2D/ARRAY_2D/3D/ARRAY_3D/CUBE/ARRAY_CUBE">, Mask]>;
def Resident : OptionalPred<"Pd", 51>;
def OptionalRb : OptionalReg<"Rb", 20>;

// An encoding without a `Slot` takes its handle from a register.
foreach IsBound = [0, 1] in {
  defvar Kind = Text<!if(IsBound, "", ".B")>;
  defvar Place = !if(IsBound, Slot, NoSlot);
  defvar Operands = Seq<[Resident, Rd, Ra, OptionalRb, Place, Shape]>;
  // The modifiers of the bound forms lie above the slot.
  defvar At = !if(IsBound, 54, 36);
  def : Inst<"TEX", !if(IsBound, 0xc000, 0xde80), [
    Kind, Choice<"Level", [!add(At, 1), 3], "/.LZ/.LB/.LL/?/?/.LBA/.LLA">, Clamp<!add(At, 4)>,
    Offsets<At>, Compare, Ndv, NoDep, Operands]>;
  def : Inst<"TLD4", !if(IsBound, 0xc800, 0xdec0), [
    Channel<!add(At, 2)>, Kind, Choice<"Offsets", [At, 2], "/.AOFFI/.PTP/?">, Compare, Ndv, NoDep,
    !if(IsBound, Seq<[]>, Fixed<"", [40, 1], 0>), Operands]>;
  def : Inst<"TLD", !if(IsBound, 0xdc00, 0xdd00), [
    Kind, Choice<"Level", [55, 1], ".LZ/.LL">, Offsets<35>, Flag<"Multisample", 50, ".MS">,
    Flag<"Clamp", 54, ".CL">, NoDep, Operands]>;
  def : Inst<"TXD", !if(IsBound, 0xde00, 0xde40), [
    Kind, Clamp<50>, Offsets<35>, NoDep, Resident, Rd, Ra, Rb, Place, Shape]>;
  def : Inst<"TMML", !if(IsBound, 0xdf58, 0xdf60), [
    Kind, Text<".LOD">, Ndv, NoDep, Rd, Ra, !if(IsBound, Seq<[]>, OptionalRb), Place, Shape]>;
  def : Inst<"TXQ", !if(IsBound, 0xdf48, 0xdf50), [
    Kind, NoDep, Rd, Ra, Silent<"Mode", [22, 6]>,
    If<[26, 2, 0],
       [Named<"", [22, 4], "?/TEX_HEADER_DIMENSION/TEX_HEADER_TEXTURE_TYPE/?/?/"
                           "TEX_HEADER_SAMPLER_POS/?/?/?/?/?/?/?/?/?/?">],
       [If<[25, 3, 2, 22, 1, 0],
           [Named<"", [23, 2], "TEX_SAMPLER_FILTER/TEX_SAMPLER_LOD/TEX_SAMPLER_WRAP/"
                               "TEX_SAMPLER_BORDER_COLOR">],
           [Illegal]>]>,
    Place, Mask]>;
}
def : Inst<"TXA", 0xdf40, [Ndv, NoDep, Rd, Ra, Slot, Mask]>;
def : Unguarded<"STP", 0xeea0, [Flag<"", 31, ".WAIT">, Phase, Number<"", [20, 8]>]>;

// The short forms have two destinations, and one field for the shape and the
// modifiers. Here each of its values is an encoding, with the long forms' fields.
defvar Line = 0;
defvar Plane = 2;
defvar PlaneArray = 3;
defvar Volume = 4;
defvar Cube = 6;
def ShortDests : Seq<[Reg<"Rd2", 28>, Rd, Ra]>;
def ShortMask : If<[28, 8, RZ], [Named<"Mask", [50, 3], "R/G/B/A/RG/RA/GA/BA">],
                   [Named<"", [50, 3], "RGB/RGA/RBA/GBA/RGBA/?/?/?">]>;
class Has<string modifiers, string modifier> {
  bit Value = !ne(!find(modifiers, modifier), -1);
}
class Short<string opcode, int top, int number, string modifiers, int shape, int level>
    : Inst<opcode, top, [
  Choice<"Full", [59, 1], ".F16/">, Fixed<"", [53, 4], number>, Text<modifiers>, NoDep,
  Implied<"Shape", shape>, Implied<"Level", level>,
  Implied<"Compare", Has<modifiers, ".DC">.Value>, Implied<"Offsets", Has<modifiers, ".AOFFI">.Value>,
  Implied<"Multisample", Has<modifiers, ".MS">.Value>, ShortDests, OptionalRb, Slot,
  Operand<[Text<!cond(!eq(shape, Line): "1D", !eq(shape, Plane): "2D",
                      !eq(shape, PlaneArray): "ARRAY_2D", !eq(shape, Volume): "3D", true: "CUBE")>]>, ShortMask]>;
class Texs<int number, int shape, string modifiers = ""> : Short<"TEXS", 0xd000, number, modifiers, shape,
  !cond(Has<modifiers, ".LZ">.Value: 1, Has<modifiers, ".LL">.Value: 3, true: 0)>;
class Tlds<int number, int shape, string modifiers>
    : Short<"TLDS", 0xd200, number, modifiers, shape, Has<modifiers, ".LL">.Value>;
def : Texs<0, Line, ".LZ">;
def : Texs<1, Plane>;
def : Texs<2, Plane, ".LZ">;
def : Texs<3, Plane, ".LL">;
def : Texs<4, Plane, ".DC">;
def : Texs<5, Plane, ".LL.DC">;
def : Texs<6, Plane, ".LZ.DC">;
def : Texs<7, PlaneArray>;
def : Texs<8, PlaneArray, ".LZ">;
def : Texs<9, PlaneArray, ".LZ.DC">;
def : Texs<10, Volume>;
def : Texs<11, Volume, ".LZ">;
def : Texs<12, Cube>;
def : Texs<13, Cube, ".LL">;
def : Tlds<0, Line, ".LZ">;
def : Tlds<1, Line, ".LL">;
def : Tlds<2, Plane, ".LZ">;
def : Tlds<4, Plane, ".LZ.AOFFI">;
def : Tlds<5, Plane, ".LL">;
def : Tlds<6, Plane, ".LZ.MS">;
def : Tlds<7, Volume, ".LZ">;
def : Tlds<8, PlaneArray, ".LZ">;
def : Tlds<12, Plane, ".LL.AOFFI">;
def : Inst<"TLD4S", 0xdf00, [
  Flag<"Halves", 55, ".F16">, Channel<52>, Offsets<51>, Compare, NoDep, Implied<"Shape", Plane>,
  ShortDests, Rb, Slot]>;

//===----------------------------------------------------------------------===//
// Images
//===----------------------------------------------------------------------===//

def ImageShape : Choice<"Shape", [33, 3], ".1D/.1D_BUFFER/.1D_ARRAY/.2D/.2D_ARRAY/.3D/?/?">;
def Bounds : Choice<"Bounds", [49, 2], ".IGN//.TRAP/?">;
def Raw : Choice<"Raw", [52, 1], ".P/.D">;
class ByteAddressed<int at> : Flag<"ByteAddressed", at, ".BA">;
def Components : Choice<"Mask", [20, 4], "?/.R/.G/.RG/.B/.RB/.GB/.RGB/.A/.RA/.GA/.RGA/.BA/.RBA/.GBA/">;
class ImageAccess<Item cache> : If<[52, 1, 1],
  [Raw, ByteAddressed<23>, ImageShape, cache, Size<20>], [Raw, ImageShape, cache, Components]>;
class ImageAtomicType<int at> : AtomicType<at, ".SD32/.SD64">;
def ImageResident : Unless<[30, 3, 0], [Sparse<30>]>;
/// Only a raw atomic has a type, or counts its coordinate in bytes.
class RawAtomic<Item mode, int ba, int type> : Seq<[
  Text<".D">, ByteAddressed<ba>, ImageShape, mode, ImageAtomicType<type>, Bounds]>;
class FormattedAtomic<Item mode> : Seq<[Text<".P">, ImageShape, mode, Bounds]>;
class ImageAtomic<int top, list<Item> modifiers, Item place>
    : Inst<"SUATOM", top, modifiers # [Rd, RegAddress, Reg<"Data", 20>, place]>;
def IsRaw : Implied<"Raw">;
def Swap : Seq<[Implied<"Zero", 0>, Text<".CAS">]>;

foreach IsBound = [0, 1] in {
  defvar Place = Seq<[Fixed<"", [51, 1], IsBound>, !if(IsBound, Slot, Rc)]>;
  def : Inst<"SULD", 0xeb00, [
    ImageAccess<LoadCache<24>>, Bounds, ImageResident, Rd, RegAddress, Place]>;
  def : Inst<"SUST", 0xeb20, [ImageAccess<StoreCache<24>>, Bounds, RegAddress, Data, Place]>;
  def : Inst<"SURED", 0xeb40, [
    Silent<"Raw", [52, 1]>,
    If<[52, 1, 1], [RawAtomic<Reduction<24>, 23, 20>], [FormattedAtomic<Reduction<24>>]>,
    RegAddress, Data, Place]>;
  def : ImageAtomic<0xea60, [FormattedAtomic<Atomic<29>>], Place>;
  def : ImageAtomic<0xeac0, [FormattedAtomic<Swap>, Fixed<"", [29, 4], 0>], Place>;
}
def : ImageAtomic<0xea00, [IsRaw, RawAtomic<Atomic<29>, 28, 51>], Slot>;
def : ImageAtomic<0xea70, [IsRaw, RawAtomic<Atomic<29>, 28, 36>], Rc>;
def : ImageAtomic<0xeb80, [IsRaw, RawAtomic<Atomic<29>, 28, 36>, Sparse<51>], Rc>;
def : ImageAtomic<0xea80, [IsRaw, RawAtomic<Swap, 28, 51>, ImageResident], Slot>;
def : ImageAtomic<0xead0, [IsRaw, RawAtomic<Swap, 28, 36>, ImageResident], Rc>;

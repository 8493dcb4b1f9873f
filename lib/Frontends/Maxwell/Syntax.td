//===- Syntax.td - The parts of a Maxwell encoding ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the classes in which Instructions.td is written. An encoding is a
/// list of items, each of which ties bits of the instruction to text. The
/// printer goes from the bits to the text, the assembler from the text to the
/// bits, and the lowering asks for the bits by their field's name.
///
/// Bits are given as [first, count], or for a split field as two such runs, the
/// low part first.
///
//===----------------------------------------------------------------------===//

/// The position of a modifier that an encoding lacks.
defvar None = -1;

class Item<string kind, string key = "", list<int> runs = []> {
  string Kind = kind;
  /// The name under which the lowering reads the bits, if it does.
  string Field = key;
  list<int> Bits = runs;
  /// The field's value is the bits, sign-extended if `Signed`, shifted left.
  int Shift = 0;
  bit Signed = 0;
  string Text = "";
  int Value = 0;
  list<Item> Then = [];
  list<Item> Else = [];
}

class Seq<list<Item> items> : Item<"Seq"> { let Then = items; }

class Text<string text> : Item<"Text"> { let Text = text; }

/// A spelling for each value, with slashes between. `?` is a reserved value.
class Choice<string key, list<int> runs, string names>
    : Item<"Choice", key, runs> {
  let Text = names;
}

/// A bit that prints as a modifier when it is set.
class Flag<string key, int at, string text = "." # !toupper(key)>
    : Choice<key, [at, 1], "/" # text>;

/// Bits that have one value in this encoding, and so help to tell it apart.
class Fixed<string key, list<int> runs, int value>
    : Item<"Fixed", key, runs> {
  let Value = value;
}

/// A field that has no bits here: the opcode itself implies `value`.
class Implied<string key, int value = 1> : Item<"Implied", key> {
  let Value = value;
}

/// Bits that print nothing.
class Silent<string key, list<int> runs, bit signed = 0>
    : Item<"Silent", key, runs> {
  let Signed = signed;
}

/// Bits that the hardware ignores.
class Ignored<int at, int count = 1> : Silent<"", [at, count]>;

/// `tests` is a list of [first, count, value] that must all hold.
class If<list<int> tests, list<Item> yes, list<Item> no = []>
    : Item<"If", "", tests> {
  let Then = yes;
  let Else = no;
}
class Unless<list<int> tests, list<Item> items> : If<tests, [], items>;

/// Makes the encodings that reach it illegal.
def Illegal : Item<"Illegal">;

class Hex<string key, list<int> runs, int shift = 0, bit signed = 0>
    : Item<"Hex", key, runs> {
  let Shift = shift;
  let Signed = signed;
}
class SignedHex<string key, list<int> runs, int shift = 0>
    : Hex<key, runs, shift, 1>;

/// The top bits of a `Half`, a `Float`, or a `Double`'s high word.
class Real<string kind, string key, list<int> runs, int shift>
    : Item<kind, key, runs> {
  let Shift = shift;
}

/// A code address, as its distance from the next word.
def Relative : Item<"Relative", "Imm", [20, 24]> { let Signed = 1; }

/// A number that prints as "R7", or "RZ" for the last.
class Register<string key, int at> : Item<"Register", key, [at, 8]>;

/// The register `step` after the one at bit `at`.
class NextRegister<int at, int step> : Item<"NextRegister", "", [at, 8]> {
  let Value = step;
}

/// A number that prints by its name in SpecialRegisters.def.
def SpecialRegister : Item<"SpecialRegister", "Imm", [20, 8]>;

/// A `Choice` on the four hint bits that the scheduling word has for it.
class Hint<list<int> runs, string names> : Item<"Hint", "", runs> {
  let Text = names;
}

/// The hint that source `slot` (A, B or C) is read again.
class Reuse<int slot> : Hint<[slot, 1], "/.reuse">;

/// A set of numbers, one for each bit: "{2,0}".
class BitSet<list<int> runs> : Item<"BitSet", "", runs>;

def Separator : Item<"Separator">;
class Operand<list<Item> items> : Seq<!listconcat([Separator], items)>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

defvar RZ = 255;
defvar PT = 7;

class Reg<string key, int at> : Operand<[Register<key, at>]>;
class OptionalReg<string key, int at> : Unless<[at, 8, RZ], [Reg<key, at>]>;
class Number<string key, list<int> runs> : Operand<[Hex<key, runs>]>;
class Named<string key, list<int> runs, string names>
    : Operand<[Choice<key, runs, names>]>;

class PredicateName<string key, int at>
    : Choice<key, [at, 3], "P0/P1/P2/P3/P4/P5/P6/PT">;
class Pred<string key, int at> : Operand<[PredicateName<key, at>]>;
class OptionalPred<string key, int at>
    : Unless<[at, 3, PT], [Pred<key, at>]>;

/// A predicate that is read. The field's fourth bit negates it.
class SourcePredName<string key, int at> : Seq<[
  Silent<key, [at, 4]>, Flag<"", !add(at, 3), "!">, PredicateName<"", at>]>;
class SourcePred<string key, int at> : Operand<[SourcePredName<key, at>]>;

/// The destination, and the bit that also writes the condition code.
class Dest<int cc = 47>
    : Operand<[Register<"Rd", 0>, Flag<"WritesCC", cc, ".CC">]>;

/// What a source is taken from. `Slot` is its `Reuse` slot, if a register.
class Source<list<Item> items, bit immediate = 0, int slot = None> {
  list<Item> Items = items;
  bit Immediate = immediate;
  int Slot = slot;
}
class RegSource<string key, int at, int slot>
    : Source<[Register<key, at>], 0, slot>;
class ImmSource<Item item> : Source<[item], 1>;
/// nvdisasm leaves a `gap` in constants of which a part can be selected.
class ConstSource<string gap = ""> : Source<[
  Text<"c[">, Hex<"Bank", [34, 5]>, Text<"]" # gap # "[">,
  SignedHex<"Offset", [20, 14], 2>, Text<"]">]>;

def RegA : RegSource<"Ra", 8, 0>;
def RegB : RegSource<"Rb", 20, 1>;
def RegC : RegSource<"Rc", 39, 2>;
/// B takes the place of C where C is a constant.
def MovedRegB : RegSource<"Rb", 39, 1>;
/// Sums of floats read B through the third port.
def AddendRegB : RegSource<"Rb", 20, 2>;
/// Only the main pipeline reuses operands.
class Unreused<Source s> : Source<s.Items, s.Immediate>;
def Const : ConstSource;
def PartConst : ConstSource<" ">;

defvar Imm20Bits = [20, 19, 56, 1];
def IntImm : ImmSource<SignedHex<"Imm", Imm20Bits>>;
def FloatImm : ImmSource<Real<"Float", "Imm", Imm20Bits, 12>>;
def DoubleImm : ImmSource<Real<"Double", "Imm", Imm20Bits, 12>>;
/// Bit 49 says whether it has a sign.
class ShortImm<list<int> runs = [20, 16]>
    : ImmSource<If<[49, 1, 1], [SignedHex<"", runs>], [Hex<"Imm", runs>]>>;
def UnsignedShortImm : ImmSource<Hex<"Imm", [20, 16]>>;
def IntImm32 : ImmSource<SignedHex<"Imm", [20, 32]>>;
def BitsImm32 : ImmSource<Hex<"Imm", [20, 32]>>;
def FloatImm32 : ImmSource<Real<"Float", "Imm", [20, 32], 0>>;

class ReuseOf<Source s> : Seq<!if(!eq(s.Slot, None), []<Item>, [Reuse<s.Slot>])>;

/// Source `name` (A, B or C) with the bits that negate it, take its absolute
/// value or complement it, and the items that select a `part` of it.
class Src<string name, Source s, int neg = None, int abs = None,
          int inv = None, list<Item> part = []>
    : Operand<!if(s.Immediate,
        [Seq<s.Items>, Flag<"Neg" # name, neg, ".NEG">,
         Flag<"Abs" # name, abs, ".ABS">, Flag<"Inv" # name, inv, ".INV">, Seq<part>],
        [Flag<"Neg" # name, neg, "-">, Flag<"Inv" # name, inv, "~">,
         Flag<"Abs" # name, abs, "|">, Seq<s.Items>, Seq<part>,
         Flag<"Abs" # name, abs, "|">, ReuseOf<s>])>;

/// Two negation bits from `at` that together mean "plus one" instead.
class PlusOne<int at> : Choice<"", [at, 2], "///.PO">;
class PairedSrc<string name, Source s, int pair, int neg, list<Item> part = []>
    : If<[pair, 2, 3], [Src<name, s, part = part>],
         [Src<name, s, neg, part = part>]>;

/// A register plus a signed offset, of which a zero one is left out. The
/// offset `alone` has no sign.
class Sum<list<int> offset, int shift = 0, list<int> alone = offset> : Seq<[
  Silent<"Ra", [8, 8]>,
  If<[8, 8, RZ],
     [If<alone # [0], [Text<"RZ">], [Hex<"", alone, shift>]>],
     [Register<"", 8>,
      Unless<offset # [0], [Text<"+">, SignedHex<"Offset", offset, shift>]>]>]>;
class Address<list<int> offset, int shift = 0>
    : Operand<[Text<"[">, Sum<offset, shift>, Text<"]">]>;
def RegAddress : Operand<[Text<"[">, Register<"Ra", 8>, Text<"]">]>;

/// A constant at a byte offset, with or without an index register.
class BankAddress<list<Item> index> : Operand<
  [Text<"c[">, Hex<"Bank", [36, 5]>, Text<"][">, Seq<index>, Text<"]">]>;
def BankOffset : SignedHex<"Offset", [20, 16]>;
class IndexedConst<string zero> : BankAddress<[
  If<[8, 8, RZ], [If<[20, 16, 0], [Text<zero>], [BankOffset]>], [Sum<[20, 16]>]>]>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

def Guard : Seq<[
  Unless<[16, 4, PT], [Text<"@">, SourcePredName<"Guard", 16>, Text<" ">]>]>;

/// One encoding of `opcode`. `top` is bits 48-63. Those of bits 51-63 that no
/// item claims must match it. The mnemonic is the opcode and the `suffix`.
class Inst<string opcode, int top, list<Item> items, string suffix = "",
           Item guard = Guard> {
  string Opcode = opcode;
  int Top = top;
  string Mnemonic = opcode # suffix;
  list<Item> Items = [guard, Text<Mnemonic>] # items;
}

/// An instruction that runs whatever its predicate bits say.
class Unguarded<string opcode, int top, list<Item> items>
    : Inst<opcode, top, items, guard = Implied<"Guard", PT>>;

/// Arithmetic takes B from a register, a constant or an immediate, or C from a
/// constant. The opcodes of these forms follow from that of the first.
class Form<Source b, Source c = RegC, int flip = 0> {
  Source B = b;
  Source C = c;
  int Flip = flip;
}
def RegForm : Form<RegB>;
def AddendForm : Form<AddendRegB>;
def ConstForm : Form<Const, flip = 0x1000>;
def PartConstForm : Form<PartConst, flip = 0x1000>;
def ConstCForm : Form<MovedRegB, Const, 0x0800>;

class Alu<string opcode, int top, Form form, list<Item> items>
    : Inst<opcode,
           !if(form.B.Immediate,
               !or(0x3000, !shl(!and(top, 0x700), 1), !and(top, 0xff)),
               !xor(top, form.Flip)),
           items>;

class UnreusedForm<Form f> : Form<Unreused<f.B>, Unreused<f.C>, f.Flip>;

defvar IntForms = [RegForm, ConstForm, Form<IntImm>];
defvar FloatForms = [RegForm, ConstForm, Form<FloatImm>];
defvar DoubleForms = [RegForm, ConstForm, Form<DoubleImm>];

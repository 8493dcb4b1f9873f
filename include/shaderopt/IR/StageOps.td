//===- StageOps.td - Operations of the pipeline's stages ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations on inputs and outputs, barriers, and the operations
/// that only some stages have.
///
//===----------------------------------------------------------------------===//

let Group = "Inputs and outputs" in {
  let Base = "VaryingAccessOp" in
  def InputLoad : ShaderOp<"input.load", AnyValue,
      (ins Imm:$varying, I32:$row, Imm:$component, Optional<I32>:$vertex), Fetches,
      "Reads an input of the interface, from `component` on. `row` is 0 unless the input is an array. `vertex` is there if the input exists once for each vertex.">, Lanes<ByConstants>;
  let Base = "VaryingAccessOp" in
  def OutputLoad : ShaderOp<"output.load", AnyValue,
      (ins Imm:$varying, I32:$row, Imm:$component, Optional<I32>:$vertex), Reads,
      "Reads an output back. In a hull shader it may be another invocation's, after a barrier.">;
  let Base = "VaryingAccessOp" in
  def OutputStore : ShaderOp<"output.store", Void,
      (ins Imm:$varying, I32:$row, Imm:$component, AnyValue:$value, Optional<I32>:$vertex),
      Writes, "Writes an output. In a mesh shader, `vertex` also numbers primitives. In a hull shader, a store to the control point of another invocation does nothing.">;
  let Stages = ["Pixel"], Base = "VaryingAccessOp", Feature = "SampleShading" in
  def Interpolate : ShaderOp<"input.interpolate", Float32,
      (ins Imm:$varying, I32:$row, Imm:$component, Optional<I32>:$sample,
           Optional<V2F32>:$offset), Fetches,
      "An input at a sample, at an offset in pixels from the centre, or with neither at the centroid.">;
  def SpecConstant : ShaderOp<"spec.constant", Scalar, (ins Imm:$constant), Pure,
      "A specialization constant of the interface.">, Lanes<AsOperands>;
  def State : ShaderOp<"state", AnyValue, (ins Imm:$state), Pure,
      "A named piece of pipeline state in the interface. A pass replaces it before a target runs.">, Lanes<AsOperands>;
}

let Group = "Control" in {
  def True : ShaderOp<"true", I1, (ins), Converges,
      "True, but no pass of LLVM knows that. A branch on it whose other edge continues a loop says that a break block belongs to that loop. `shader-mark-convergence` replaces it with the three markers below.">, Lanes<AsOperands>;
  def ConvergenceEntry : ShaderOp<"convergence.entry", Void, (ins Imm:$id), Converges,
      "Marks the start of a function. Other markers name it by `id`.">;
  def ConvergenceLoop : ShaderOp<"convergence.loop", Void, (ins Imm:$id, Imm:$owner), Converges,
      "Marks the start of each iteration of a loop. `owner` is the marker of the loop or function around it.">;
  def ConvergencePoint : ShaderOp<"convergence.point", Void, (ins Imm:$id, Imm:$owner), Converges,
      "Says that the code before it is run together by the lanes that passed the marker `owner` together, and by no others.">;
  def Barrier : ShaderOp<"barrier", Void,
      (ins EnumImm<Scope>:$execution, EnumImm<Scope>:$memory, Imm:$classes), Synchronizes,
      "Waits for the invocations of `execution`, and orders accesses as those of `memory` see them. `classes` is a mask: 1 buffers, 2 workgroup memory, 4 images. Hull shader outputs are always ordered.">;
  def Clock : ShaderOp<"clock", V2I32, (ins EnumImm<Scope>:$scope), Writes,
      "A 64-bit time, low word first, that `subgroup` or `device` shares.">;
let Variadic = 1, Feature = "Printf" in
def Printf : ShaderOp<"printf", Void, (ins Imm:$format), Writes,
  "Prints the further operands for a debugger, with a format of the interface. It is dropped where the target cannot print.">;
}

let Group = "Pixels" in {
  let Stages = ["Pixel"] in {
    let Feature = "Demote" in
    def Discard : ShaderOp<"discard", Void, (ins), Converges,
        "Makes the invocation a helper: it runs on, for its neighbours' derivatives, and writes nothing.">;
    def Terminate : ShaderOp<"terminate", Void, (ins), Terminates,
        "Discards the pixel and ends the invocation.">;
    let Feature = "Demote" in
    def IsHelper : ShaderOp<"is.helper", I1, (ins), Reads,
        "Whether the invocation is a helper by now.">;
    def InterlockBegin : ShaderOp<"interlock.begin", Void, (ins), Synchronizes,
        "Starts the critical section. Every invocation runs it once.">;
    def InterlockEnd : ShaderOp<"interlock.end", Void, (ins), Synchronizes,
        "Ends it, likewise.">;
  }
  let Elementwise = 1 in {
    def DerivX : ShaderOp<"deriv.x", Like<"x">,
        (ins Float32:$x, EnumImm<Granularity>:$granularity), Derives,
        "The right neighbour's value less the left one's.">;
    def DerivY : ShaderOp<"deriv.y", Like<"x">,
        (ins Float32:$x, EnumImm<Granularity>:$granularity), Derives,
        "The next row's value less the previous one's.">;
    def Fwidth : ShaderOp<"deriv.width", Like<"x">,
        (ins Float32:$x, EnumImm<Granularity>:$granularity), Derives,
        "The sum of both derivatives' magnitudes.">;
  }
}

let Group = "Geometry and meshes" in {
  let Stages = ["Geometry"] in {
    def EmitVertex : ShaderOp<"emit.vertex", Void, (ins Imm:$stream), Writes,
        "Adds the outputs to the strip, and leaves them all unspecified.">;
    def EndPrimitive : ShaderOp<"end.primitive", Void, (ins Imm:$stream), Writes,
        "Ends the strip.">;
  }
  let Stages = ["Mesh"] in
  def SetMeshOutputs : ShaderOp<"mesh.set.outputs", Void,
      (ins I32:$vertices, I32:$primitives), Converges, "Says how many of each there are.">;
  let Stages = ["Amplification"] in
  def DispatchMesh : ShaderOp<"mesh.dispatch", Void,
      (ins I32:$x, I32:$y, I32:$z, Optional<Pointer>:$payload), Terminates,
      "Starts mesh workgroups, and ends this one. `payload` is a task payload variable.">;
}

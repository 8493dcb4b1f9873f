//===- HitObjectOps.td - Hit objects -----------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the operations on hit objects, which hold the result of a ray so
/// that invocations can be reordered before its shader runs.
///
//===----------------------------------------------------------------------===//

let Group = "Hit objects", Stages = ["RayGeneration", "ClosestHit", "Miss"],
    Feature = "Reorder" in {
  def HitObject : ShaderOp<"hit.object", HitHandle, (ins Imm:$id, Imm:$count, I32:$index), Pure,
    "Element `index` of the invocation's array of `count` hit objects that has this number.">;
  def HitTrace : ShaderOp<"hit.trace", Void,
      (ins HitHandle:$object, Scene:$scene, I32:$flags, I32:$mask, I32:$record_offset,
           I32:$record_stride, I32:$miss_index, V3F32:$origin, F32:$t_min, V3F32:$direction,
           F32:$t_max, Pointer:$payload), Synchronizes,
    "As `ray.trace`, but records the hit or the miss and does not run its shader.">;
  def HitMiss : ShaderOp<"hit.miss", Void,
      (ins HitHandle:$object, I32:$flags, I32:$miss_index, V3F32:$origin, F32:$t_min,
           V3F32:$direction, F32:$t_max), Writes,
    "Records a miss.">;
  def HitEmpty : ShaderOp<"hit.empty", Void, (ins HitHandle:$object), Writes,
    "Records neither a hit nor a miss.">;
  def HitFromQuery : ShaderOp<"hit.from.query", Void,
      (ins HitHandle:$object, RayQuery:$query, I32:$record_index, Pointer:$attributes), Synchronizes,
    "Records the committed hit of a ray query. `attributes` is a variable of hit object attributes.">;
  def HitSetRecord : ShaderOp<"hit.set.record", Void, (ins HitHandle:$object, I32:$record_index), Writes,
    "Chooses the record of the shader binding table that `hit.invoke` runs.">;
  def HitInvoke : ShaderOp<"hit.invoke", Void, (ins HitHandle:$object, Pointer:$payload), Synchronizes,
    "Runs the closest-hit or the miss shader; an empty object runs none.">;
  def HitAttributes : ShaderOp<"hit.attributes", Void,
      (ins HitHandle:$object, Pointer:$attributes), Synchronizes,
    "Copies the attributes of a hit to a variable of hit object attributes.">;
  def HitGet : ShaderOp<"hit.get", Queried, (ins HitHandle:$object, EnumImm<HitProperty>:$property), Reads,
    "A property of the object. `record_address` is two words, and a transform is `[4 x <3 x float>]`.">;
  let Stages = ["RayGeneration"] in
  def Reorder : ShaderOp<"reorder", Void,
      (ins Optional<HitHandle>:$object, I32:$hint, I32:$bits), Synchronizes,
    "May regroup the invocations into other waves, by the object and then by the low `bits` of `hint`.">;

  let Temporary = 1 in {
    def HitNew : ShaderOp<"hit.new", I32, (ins Optional<I32>:$from), Writes,
      "The index of a hit object that no other value in use has. With `from`, that object holds the same as the object `from`. `shader-lower-hit-objects` replaces it.">;
    def HitConstant : ShaderOp<"hit.constant", I32, (ins HitHandle:$object, I32:$offset), Reads,
      "The word at byte `offset` of the object's shader record, or 0 if the object is empty. The same pass replaces it.">;
  }
}

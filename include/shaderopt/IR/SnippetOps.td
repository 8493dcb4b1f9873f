//===- SnippetOps.td - SPIR-V that rides through the IR ----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations that carry SPIR-V instructions for which the IR has
/// no equivalent. Like inline assembly, each names a snippet of code, which the
/// interface holds. They differ only in their effect.
///
//===----------------------------------------------------------------------===//

class Snippet<string name, OpEffect effect, string doc>
    : ShaderOp<"spirv." # name, AnyResult, (ins Imm:$snippet), effect, doc> {
  let Variadic = 1;
  let Base = "SnippetOp";
}

let Group = "Snippets of SPIR-V" in {
def SnippetFetch : Snippet<"fetch", Fetches,
  "Runs the function `%snippet` of the interface's SPIR-V on the further operands. A handle stands for its resource's variable. This one only computes, or reads what never changes.">;
def SnippetRead : Snippet<"read", Reads, "The same for one that reads memory.">;
def SnippetWrite : Snippet<"write", Writes, "The same for one that writes memory.">;
def SnippetDerive : Snippet<"derive", Derives, "The same for one that takes derivatives.">;
def SnippetConverge : Snippet<"converge", Converges, "The same for one that lanes run together.">;
def SnippetSynchronize : Snippet<"synchronize", Synchronizes, "The same for one that may do anything.">;
def SnippetTerminate : Snippet<"terminate", Terminates, "The same for one that ends the invocation.">;
}

//===- System.cpp - The system's own vkd3d-shader -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads the system's own vkd3d-shader, which the dynamic loader would have
/// found in place of this library.
///
//===----------------------------------------------------------------------===//

#include "System.h"
#include <dlfcn.h>

using namespace llvm;
using namespace shaderopt;
using namespace shaderopt::vkd3d;

static constexpr const char *PathVariable = "SHADEROPT_SYSTEM_VKD3D";
static constexpr Source OwnSources[] = {Source::DXBC, Source::D3DBC,
                                        Source::DXIL};
static constexpr Target OwnTargets[] = {Target::SPIRV, Target::SPIRVText,
                                        Target::GLSL};

bool vkd3d::isBytecode(Source From) { return is_contained(OwnSources, From); }
bool vkd3d::isOwnTarget(Target To) { return is_contained(OwnTargets, To); }

template <typename T> static T *findFunction(void *Library, const char *Name) {
  return Library ? reinterpret_cast<T *>(dlsym(Library, Name)) : nullptr;
}

/// Null unless \p Path is vkd3d's own library.
static void *openLibrary(const Twine &Path) {
  // RTLD_DEEPBIND keeps its calls of its own functions from resolving to ours.
  void *Library = dlopen(Path.str().c_str(), RTLD_LAZY | RTLD_DEEPBIND);
  const auto GetVersion = findFunction<const char *(unsigned *, unsigned *)>(
      Library, "vkd3d_shader_get_version");
  return GetVersion &&
                 !StringRef(GetVersion(nullptr, nullptr)).contains("shader-opt")
             ? Library
             : nullptr;
}

static void *findLibrary() {
  if (const char *Path = secure_getenv(PathVariable))
    return *Path ? openLibrary(Path) : nullptr;
  void *Program = dlopen(nullptr, RTLD_LAZY);
  Dl_serinfo Sizes = {};
  if (dlinfo(Program, RTLD_DI_SERINFOSIZE, &Sizes))
    return nullptr;
  std::vector<Dl_serinfo> Room(Sizes.dls_size / sizeof(Sizes) + 1, Sizes);
  if (dlinfo(Program, RTLD_DI_SERINFO, Room.data()))
    return nullptr;
  for (const Dl_serpath &Folder :
       ArrayRef<Dl_serpath>(&Room[0].dls_serpath[0], Sizes.dls_cnt))
    if (void *Library =
            openLibrary(Twine(Folder.dls_name) + "/libvkd3d-shader.so.1"))
      return Library;
  return nullptr;
}

template <typename T> static T *findFunction(const char *Name) {
  static void *const Library = findLibrary();
  return findFunction<T>(Library, Name);
}

Error vkd3d::callSystem(const char *Function, const Twine &What,
                        const Request &R, Call &C, std::string &Output) {
  const auto Compile =
      findFunction<Status(const Request *, Blob *, char **)>(Function);
  if (!Compile)
    return makeError(
        unsupported("{0} is not implemented: it needs vkd3d's own library, and "
                    "none that has {1} was found; {2} can give its path"),
        What, Function, PathVariable);
  Blob Made = {};
  char *Said = nullptr;
  const Status Returned = Compile(&R, &Made, &Said);
  Error E = C.relay(Returned, Said);
  findFunction<void(char *)>("vkd3d_shader_free_messages")(Said);
  if (E)
    return E;
  Output = toText(Made);
  findFunction<void(Blob *)>("vkd3d_shader_free_shader_code")(&Made);
  return Error::success();
}

template <typename T, typename... Ts>
static std::vector<T> askSystem(const char *Function, Ts... Arguments) {
  const auto Ask = findFunction<const T *(Ts..., unsigned *)>(Function);
  unsigned Count = 0;
  const T *Items = Ask ? Ask(Arguments..., &Count) : nullptr;
  return {Items, Items + Count};
}

template <typename T>
static std::vector<T> unite(ArrayRef<T> Own, std::vector<T> Others) {
  erase_if(Others, [&](T Item) { return is_contained(Own, Item); });
  Others.insert(Others.begin(), Own.begin(), Own.end());
  return Others;
}

ArrayRef<Source> vkd3d::getSources() {
  static const std::vector<Source> Sources = unite<Source>(
      OwnSources, askSystem<Source>("vkd3d_shader_get_supported_source_types"));
  return Sources;
}

ArrayRef<Target> vkd3d::getTargets(Source From) {
  static const auto Lists = [] {
    std::array<std::vector<Target>, to_underlying(Source::Texture) + 1> All;
    for (auto [Index, Targets] : enumerate(All)) {
      const auto One = static_cast<Source>(Index);
      Targets =
          askSystem<Target>("vkd3d_shader_get_supported_target_types", One);
      if (isBytecode(One) || (One == Source::HLSL && !Targets.empty()))
        Targets = unite<Target>(OwnTargets, Targets);
    }
    return All;
  }();
  return From <= Source::Texture ? ArrayRef(Lists[to_underlying(From)])
                                 : ArrayRef<Target>();
}

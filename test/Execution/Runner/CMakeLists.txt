find_package(Vulkan REQUIRED)

add_executable(run-shaders Bindings.cpp Device.cpp run-shaders.cpp)
shaderopt_configure(run-shaders)
target_link_libraries(run-shaders PRIVATE LLVMSupport Vulkan::Vulkan)
# LLVM needs the system's zlib, even if a package prefix has one too.
set_target_properties(run-shaders PROPERTIES SKIP_BUILD_RPATH ON)

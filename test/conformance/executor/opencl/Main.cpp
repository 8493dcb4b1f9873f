//===- Main.cpp - The OpenCL executor -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes jobs whose shaders are OpenCL SPIR-V. A binding is the index of a
/// kernel argument: each buffer is a pointer, followed by its size in bytes.
///
//===----------------------------------------------------------------------===//

#include "Protocol.h"
#include "Support.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

static void check(cl_int Status, const std::string &What) {
  if (Status != CL_SUCCESS)
    fail(What + " failed with OpenCL error " + std::to_string(Status));
}

/// Calls one of OpenCL's functions whose last parameter receives the status.
template <typename Function, typename... Ts>
static auto create(const char *What, Function Create, Ts... Arguments) {
  cl_int Status = CL_SUCCESS;
  auto Object = Create(Arguments..., &Status);
  check(Status, std::string("creating ") + What);
  return Object;
}

/// Calls one of OpenCL's functions that hand out text. Empty if it fails.
template <typename Function, typename... Ts>
static std::string queryText(Function Query, Ts... Arguments) {
  size_t Size = 0;
  if (Query(Arguments..., 0, nullptr, &Size) != CL_SUCCESS || Size == 0)
    return {};
  std::string Text(Size, '\0');
  check(Query(Arguments..., Size, Text.data(), nullptr), "a query");
  Text.pop_back();
  return Text;
}

static cl_device_id findDevice() {
  std::array<cl_platform_id, 16> Platforms{};
  check(clGetPlatformIDs(Platforms.size(), Platforms.data(), nullptr),
        "finding a platform");
  for (cl_platform_id Platform : Platforms) {
    cl_device_id Device = nullptr;
    if (Platform &&
        clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr) ==
            CL_SUCCESS &&
        !queryText(clGetDeviceInfo, Device, CL_DEVICE_IL_VERSION).empty())
      return Device;
  }
  fail("no OpenCL device takes SPIR-V");
}

namespace {

class OpenCLExecutor final : public Executor {
public:
  std::string deviceName() const override {
    return queryText(clGetDeviceInfo, Device, CL_DEVICE_NAME) + ", " +
           queryText(clGetDeviceInfo, Device, CL_DEVICE_VERSION);
  }

  std::vector<std::string> features() const override {
    // The kernels check every access against the buffer's size themselves.
    std::vector<std::string> Features = {"int8", "int16", "int64",
                                         "robust_access", "null_descriptor"};
    const std::string Extensions =
        queryText(clGetDeviceInfo, Device, CL_DEVICE_EXTENSIONS);
    for (const auto &[Extension, Feature] :
         {std::pair{"cl_khr_fp16", "float16"},
          {"cl_khr_fp64", "float64"},
          {"cl_khr_int64_extended_atomics", "int64_atomics"}})
      if (Extensions.find(Extension) != std::string::npos)
        Features.emplace_back(Feature);
    return Features;
  }

  std::vector<RunResult> execute(const job::Job &Job) override {
    CleanupStack Cleanup;
    std::vector<cl_kernel> Kernels;
    Kernels.reserve(Job.Pipelines.size());
    for (const job::Pipeline &Pipeline : Job.Pipelines)
      Kernels.push_back(compile(Pipeline.Shaders.at(0), Cleanup));

    std::vector<RunResult> Results;
    for (const job::Run &Run : Job.Runs) {
      const BufferMap Buffers = upload(Run, Cleanup);
      for (const job::Pass &Pass : Run.Passes) {
        bind(Kernels.at(Pass.Pipeline), Job.Pipelines.at(Pass.Pipeline), Pass,
             Buffers);
        dispatch(Kernels.at(Pass.Pipeline), Pass);
      }
      RunResult &Result = Results.emplace_back();
      for (const std::string &Name : Run.Read)
        Result[Name] = download(lookUp(Buffers, Name, "buffer"));
    }
    return Results;
  }

private:
  struct Buffer {
    cl_mem Memory;
    cl_uint Size;
  };
  using BufferMap = std::map<std::string, Buffer>;

  cl_kernel compile(const job::Shader &Shader, CleanupStack &Cleanup) const {
    const std::string Module = readFile(Shader.File);
    cl_program Program = create("a program", clCreateProgramWithIL, Context,
                                Module.data(), Module.size());
    Cleanup.defer([=] { clReleaseProgram(Program); });
    if (clBuildProgram(Program, 1, &Device, "", nullptr, nullptr) != CL_SUCCESS)
      fail("the driver refused the kernel: " + queryText(clGetProgramBuildInfo,
                                                         Program, Device,
                                                         CL_PROGRAM_BUILD_LOG));
    cl_kernel Kernel =
        create("a kernel", clCreateKernel, Program, Shader.Entry.c_str());
    Cleanup.defer([=] { clReleaseKernel(Kernel); });
    return Kernel;
  }

  BufferMap upload(const job::Run &Run, CleanupStack &Cleanup) const {
    BufferMap Buffers = {{"", {nullptr, 0}}};
    for (auto [Name, Bytes] : Run.Buffers) {
      cl_mem Memory = create("a buffer", clCreateBuffer, Context,
                             CL_MEM_COPY_HOST_PTR, Bytes.size(), Bytes.data());
      Cleanup.defer([=] { clReleaseMemObject(Memory); });
      Buffers[Name] = {Memory, static_cast<cl_uint>(Bytes.size())};
    }
    return Buffers;
  }

  static void bind(cl_kernel Kernel, const job::Pipeline &Pipeline,
                   const job::Pass &Pass, const BufferMap &Buffers) {
    for (size_t I = 0; I < Pipeline.Bindings.size(); ++I) {
      cl_uint Argument = Pipeline.Bindings[I].Binding;
      for (const job::Descriptor &Element : Pass.Descriptors.at(I)) {
        const auto &[Memory, Size] =
            lookUp(Buffers, Element.Resource, "buffer");
        check(clSetKernelArg(Kernel, Argument++, sizeof(cl_mem),
                             static_cast<const void *>(&Memory)),
              "binding a buffer");
        check(clSetKernelArg(Kernel, Argument++, sizeof(Size), &Size),
              "binding a buffer's size");
      }
    }
  }

  void dispatch(cl_kernel Kernel, const job::Pass &Pass) const {
    if (!Pass.Groups)
      fail("OpenCL cannot draw");
    std::array<size_t, 3> Local{}, Global{};
    check(clGetKernelWorkGroupInfo(Kernel, Device,
                                   CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                   sizeof(Local), Local.data(), nullptr),
          "asking for the work-group size");
    for (size_t I = 0; I < Global.size(); ++I)
      Global[I] = Local[I] * (*Pass.Groups)[I];
    check(clEnqueueNDRangeKernel(Queue, Kernel, Global.size(), nullptr,
                                 Global.data(), Local.data(), 0, nullptr,
                                 nullptr),
          "dispatching");
  }

  ByteVector download(const Buffer &Source) const {
    ByteVector Bytes(Source.Size);
    check(clEnqueueReadBuffer(Queue, Source.Memory, CL_TRUE, 0, Bytes.size(),
                              Bytes.data(), 0, nullptr, nullptr),
          "reading a buffer");
    return Bytes;
  }

  cl_device_id Device = findDevice();
  cl_context Context = create("a context", clCreateContext, nullptr, 1, &Device,
                              nullptr, nullptr);
  cl_command_queue Queue = create("a queue", clCreateCommandQueueWithProperties,
                                  Context, Device, nullptr);
};

} // namespace

int main() {
  OpenCLExecutor Worker;
  serve(Worker);
}

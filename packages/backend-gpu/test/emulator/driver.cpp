// CUDA's driver and NVRTC for a machine with no GPU, with an H100's limits. Kernels are compiled as C++ and run on the
// CPU. It also loads the binaries of the real NVRTC, whose launches do nothing.
#include <chrono>
#include <cstring>
#include <cuda.h>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <map>
#include <nvrtc.h>

constexpr int DEFAULT_SHARED = 48 << 10, MAX_SHARED = 227 << 10;
extern "C" {
struct { unsigned x, y, z; } threadIdx, blockIdx;
alignas(16) unsigned char dynamic_memory[MAX_SHARED];
}
#include "threads.h"

struct CUctx_st { int users; CUresult fault; bool hasLaunched; } primary;
struct CUfunc_st { void (*run)(void**); unsigned bound = 1024, sharedBytes = DEFAULT_SHARED; };
struct CUmod_st { void* library; CUfunc_st function; };
struct CUevent_st { std::chrono::steady_clock::time_point time; };
struct _nvrtcProgram { std::string folder; };
static thread_local CUcontext current;
static std::map<CUdeviceptr, size_t> allocations;

#define REQUIRE(condition, status) if (!(condition)) return CUDA_ERROR_##status
#define IN_CONTEXT REQUIRE(current && current->users > 0, INVALID_CONTEXT); if (current->fault) return current->fault
#define SUCCEED(action) return (action), CUDA_SUCCESS

static CUresult copy(void* to, const void* from, size_t bytes, std::initializer_list<CUdeviceptr> onDevice) {
  IN_CONTEXT;
  for (CUdeviceptr address : onDevice) {
    auto after = allocations.upper_bound(address);
    REQUIRE(after-- != allocations.begin() && address + bytes <= after->first + after->second, INVALID_VALUE);
  }
  SUCCEED(memcpy(to, from, bytes));
}

CUresult cuGetErrorName(CUresult status, const char** text) {
  static const std::map<int, const char*> names = {
      {CUDA_ERROR_INVALID_VALUE, "CUDA_ERROR_INVALID_VALUE"}, {CUDA_ERROR_OUT_OF_MEMORY, "CUDA_ERROR_OUT_OF_MEMORY"},
      {CUDA_ERROR_INVALID_DEVICE, "CUDA_ERROR_INVALID_DEVICE"}, {CUDA_ERROR_LAUNCH_FAILED, "CUDA_ERROR_LAUNCH_FAILED"}};
  REQUIRE(names.count(status), INVALID_VALUE);
  SUCCEED(*text = names.at(status));
}
CUresult cuGetErrorString(CUresult, const char** text) { SUCCEED(*text = "emulated"); }
CUresult cuInit(unsigned flags) { return flags ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { SUCCEED(*version = CUDA_VERSION); }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { REQUIRE(ordinal == 0, INVALID_DEVICE); SUCCEED(*device = 0); }
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  static const std::map<int, int> values = {
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024}, {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, MAX_SHARED},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 0x7fffffff}, {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535}, {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 9}, {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0}};
  REQUIRE(values.count(attribute), INVALID_VALUE);
  SUCCEED(*value = values.at(attribute));
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { SUCCEED((*context = &primary)->users++); }
CUresult cuDevicePrimaryCtxRelease(CUdevice) {
  REQUIRE(primary.users > 0, INVALID_CONTEXT);
  if (--primary.users > 0) return CUDA_SUCCESS;
  const bool leaks = !primary.fault && !allocations.empty();
  primary = {};
  allocations.clear();
  return leaks ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext context) { SUCCEED(current = context); }
CUresult cuCtxSetLimit(CUlimit, size_t) { IN_CONTEXT; return current->hasLaunched ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS; }
CUresult cuStreamSynchronize(CUstream) { IN_CONTEXT; return CUDA_SUCCESS; }

CUresult cuEventCreate(CUevent* event, unsigned) { IN_CONTEXT; SUCCEED(*event = new CUevent_st); }
CUresult cuEventRecord(CUevent event, CUstream) { IN_CONTEXT; SUCCEED(event->time = std::chrono::steady_clock::now()); }
CUresult cuEventDestroy(CUevent event) { IN_CONTEXT; SUCCEED(delete event); }
CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  IN_CONTEXT;
  SUCCEED(*milliseconds = (end->time - start->time) / std::chrono::duration<float>(0.001));
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  IN_CONTEXT;
  REQUIRE(bytes > 0, INVALID_VALUE);
  REQUIRE(bytes <= 1 << 27, OUT_OF_MEMORY);
  *address = (CUdeviceptr)memset(aligned_alloc(256, (bytes + 255) / 256 * 256), 0xab, bytes);
  SUCCEED(allocations[*address] = bytes);
}
CUresult cuMemFree(CUdeviceptr address) { IN_CONTEXT; REQUIRE(allocations.erase(address), INVALID_VALUE); SUCCEED(free((void*)address)); }
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) { return copy((void*)to, from, bytes, {to}); }
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) { return copy(to, (void*)from, bytes, {from}); }
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) { return copy((void*)to, (void*)from, bytes, {to, from}); }

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  IN_CONTEXT;
  const char* folder = (const char*)image;
  *module = new CUmod_st{};
  if (memcmp(image, "\177ELF", 4) == 0) return CUDA_SUCCESS;
  (*module)->library = dlopen((std::string(folder) + "/kernel.so").c_str(), RTLD_NOW);
  std::filesystem::remove_all(folder);
  return (*module)->library ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE;
}
CUresult cuModuleUnload(CUmodule module) { IN_CONTEXT; SUCCEED(delete module); }
CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  IN_CONTEXT;
  *function = &module->function;
  if (!module->library) return CUDA_SUCCESS;
  (*function)->bound = *(unsigned*)dlsym(module->library, "bound");
  (*function)->run = (void (*)(void**))dlsym(module->library, (std::string("run_") + name).c_str());
  return (*function)->run ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int bytes) {
  IN_CONTEXT;
  REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && bytes <= MAX_SHARED, INVALID_VALUE);
  SUCCEED(function->sharedBytes = bytes);
}
CUresult cuLaunchKernel(CUfunction function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height,
                        unsigned depth, unsigned sharedBytes, CUstream, void** parameters, void** extra) {
  IN_CONTEXT;
  REQUIRE(x - 1 < 0x7fffffff && y - 1 < 65535 && z - 1 < 65535 && !extra, INVALID_VALUE);
  REQUIRE(width - 1 < function->bound && height * depth == 1 && sharedBytes <= function->sharedBytes, INVALID_VALUE);
  current->hasLaunched = true;
  entry = function->run;
  arguments = parameters;
  memset(dynamic_memory, 0xab, MAX_SHARED);
  for (size_t i = 0; entry && i < size_t(x) * y * z; i++) {
    blockIdx = {unsigned(i % x), unsigned(i / x % y), unsigned(i / x / y)};
    if (!runBlock(width)) current->fault = CUDA_ERROR_LAUNCH_FAILED;
  }
  if (std::any_of(dynamic_memory + sharedBytes, std::end(dynamic_memory), [](int byte) { return byte != 0xab; }))
    current->fault = CUDA_ERROR_LAUNCH_FAILED;
  // As on a device, it is a later call that hears of a fault.
  return CUDA_SUCCESS;
}

// A program's "binary" is the name of its folder.
const char* nvrtcGetErrorString(nvrtcResult) { return "NVRTC_ERROR_COMPILATION"; }
nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char*, int, const char* const*, const char* const*) {
  *program = new _nvrtcProgram{std::filesystem::temp_directory_path() / "terrace-XXXXXX"};
  std::ofstream(std::string(mkdtemp((*program)->folder.data())) + "/kernel.cu") << source;
  return NVRTC_SUCCESS;
}
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int, const char* const*) {
  const std::string command = "sh '" SOURCES "/compile.sh' '" LIBRARY "' '" + program->folder + "'";
  return system(command.c_str()) ? NVRTC_ERROR_COMPILATION : NVRTC_SUCCESS;
}
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram, size_t* size) { return *size = 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram, char* log) { return *log = 0, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* size) { return *size = program->folder.size() + 1, NVRTC_SUCCESS; }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* binary) { return strcpy(binary, program->folder.c_str()), NVRTC_SUCCESS; }
nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) { return delete *program, NVRTC_SUCCESS; }

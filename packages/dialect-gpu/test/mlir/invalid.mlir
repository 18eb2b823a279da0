// RUN: --split-input-file --verify-diagnostics

func.func @unsigned_floats(%x: f32) {
  // expected-error @+1 {{cannot reduce f32 with 'maxui'}}
  %y = gpu.all_reduce maxui %x {} : (f32) -> f32
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @kernel(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @wrong_argument(%n: index) {
    // expected-error @+1 {{passes (index), but @device::@kernel takes (f32)}}
    gpu.launch_func @device::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @lost_token() {
  // expected-error @+1 {{its token needs a name}}
  gpu.wait async
  return
}

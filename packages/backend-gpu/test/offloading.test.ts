import { wgslSource } from "@terrace-ir/backend-gpu";
import { printOp } from "@terrace-ir/ir-core";
import { compile } from "@terrace-ir/preset";
import { fileCheck } from "@terrace-ir/testing";
import { test } from "vitest";

// These passes need a target's device, so `terrace opt` cannot run them. The tests of kernels run what they make.
const SOURCE = `
// extract-kernels:      scf.for
// extract-kernels:        "device.launch"
// extract-kernels-NOT:  arith.addf

// place-transfers:      call @terrace_device_use
// place-transfers:      affine.store
// place-transfers-NOT:  call @terrace_device_use
// place-transfers:      scf.for
// place-transfers-NOT:    call @terrace_device_use
// place-transfers:        call @terrace_device_launch
// place-transfers:      call @terrace_device_use
// place-transfers-NEXT: affine.load
// place-transfers:      call @terrace_device_leave
// place-transfers-NEXT: return
func.func @power(%count: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %a = memref.alloc() : memref<1xf32>
  affine.store %one, %a[0] : memref<1xf32>
  scf.for %step = %c0 to %count step %c1 {
    gpu.launch blocks(%b, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %a[%t] : memref<1xf32>
      %y = arith.addf %x, %x : f32
      memref.store %y, %a[%t] : memref<1xf32>
      gpu.terminator
    }
  }
  %x = affine.load %a[0] : memref<1xf32>
  return %x : f32
}`;

test.each(["extract-kernels", "place-transfers"])("%s leaves what its CHECK lines say", async (name) => {
  let output = "";
  await compile(SOURCE, {
    target: wgslSource(),
    afterPass({ pass, op }) {
      if (pass.name === name) output = printOp(op);
    },
  });
  fileCheck(output, SOURCE, name);
});

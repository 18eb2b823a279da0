// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --canonicalize

// CHECK-LABEL: func.func private @set(%arg0: memref<4xi32>
// CHECK-NEXT: memref.store %arg2, %arg0[%arg1]
// CHECK-NEXT: return %arg0
func.func private @set(%t: tensor<4xi32>, %i: index, %x: i32) -> tensor<4xi32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %new : tensor<4xi32>
}

// Tiles, branches and calls inside a loop all work in the one buffer.
// CHECK-LABEL: @tiles
// CHECK-NOT: {{alloc|copy|iter_args}}
// CHECK: return %arg0
func.func private @tiles(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %five = arith.constant 5 : i32
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%all = %t) -> tensor<4xi32> {
    %tile = tensor.extract_slice %all[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = linalg.add ins(%tile, %tile : tensor<2xi32>, tensor<2xi32>) outs(%tile : tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.insert_slice %twice into %all[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %is_first = arith.cmpi eq, %i, %c0 : index
    %chosen = scf.if %is_first -> tensor<4xi32> {
      %changed = func.call @set(%next, %i, %five) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
      scf.yield %changed : tensor<4xi32>
    } else {
      scf.yield %next : tensor<4xi32>
    }
    scf.yield %chosen : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// The box overlaps its source, so that is copied, and not the whole.
// CHECK-LABEL: @shift
// CHECK: memref.alloc() : memref<3xi32>
// CHECK-NOT: memref.alloc
// CHECK: return %arg0
func.func private @shift(%t: tensor<4xi32>) -> tensor<4xi32> {
  %front = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %moved = tensor.insert_slice %front into %t[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %moved : tensor<4xi32>
}

// CHECK-LABEL: @recursive
// CHECK-NOT: memref.copy
// CHECK: call @recursive(%arg0
// CHECK-NOT: memref.copy
func.func private @recursive(%t: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %x = arith.index_cast %n : index to i32
  %new = tensor.insert %x into %t[%n] : tensor<4xi32>
  %goes_on = arith.cmpi ugt, %n, %c1 : index
  %r = scf.if %goes_on -> tensor<4xi32> {
    %less = arith.subi %n, %c1 : index
    %inner = func.call @recursive(%new, %less) : (tensor<4xi32>, index) -> tensor<4xi32>
    scf.yield %inner : tensor<4xi32>
  } else {
    scf.yield %new : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @masked
// CHECK-NOT: alloc
// CHECK: vector.mask %{{.*}} { vector.transfer_write %{{.*}}, %arg0
func.func private @masked(%t: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : vector<4xi32>
  %mask = vector.create_mask %n : vector<4xi1>
  %r = vector.mask %mask { vector.transfer_write %zeros, %t[%c0] : vector<4xi32>, tensor<4xi32> }
    : vector<4xi1> -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func private @show(%t: tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %zero : tensor<4xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

// The constant is copied, and so is %b, which is read after a call that writes it.
// CHECK-LABEL: @main
// CHECK: memref.copy
// CHECK-NEXT: call @tiles
// CHECK-NEXT: call @shift
// CHECK: memref.copy
// CHECK-NEXT: call @recursive
// CHECK-NOT: memref.copy
// OUTPUT: ( 5, 5, 4, 6 )
// OUTPUT: ( 0, 0, 2, 3 )
// OUTPUT: ( 1, 2, 3, 4 )
func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %a = call @tiles(%t) : (tensor<4xi32>) -> tensor<4xi32>
  %b = call @shift(%a) : (tensor<4xi32>) -> tensor<4xi32>
  %c = call @recursive(%b, %c3) : (tensor<4xi32>, index) -> tensor<4xi32>
  %d = call @masked(%c, %c2) : (tensor<4xi32>, index) -> tensor<4xi32>
  %show = func.constant @show : (tensor<4xi32>) -> ()
  call @show(%b) : (tensor<4xi32>) -> ()
  call_indirect %show(%d) : (tensor<4xi32>) -> ()
  call @show(%t) : (tensor<4xi32>) -> ()
  return
}

func.func @copy(%from: memref<?xf32>, %to: memref<?xf32>) {
  memref.copy %from, %to : memref<?xf32> to memref<?xf32>
  return
}

func.func @sum(%a: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}

func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

func.func @stencil(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %last: index) {
  affine.for %i = 1 to %last {
    affine.for %j = 1 to %last {
      %centre = affine.load %a[%i, %j] : memref<?x?xf32>
      %up = affine.load %a[%i - 1, %j] : memref<?x?xf32>
      %down = affine.load %a[%i + 1, %j] : memref<?x?xf32>
      %left = affine.load %a[%i, %j - 1] : memref<?x?xf32>
      %right = affine.load %a[%i, %j + 1] : memref<?x?xf32>
      %0 = arith.addf %centre, %up : f32
      %1 = arith.addf %0, %down : f32
      %2 = arith.addf %1, %left : f32
      %3 = arith.addf %2, %right : f32
      affine.store %3, %b[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

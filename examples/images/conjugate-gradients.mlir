// Solves Poisson's equation on a square grid by conjugate gradients. Each image holds some rows of the sparse matrix,
// and the same rows of each vector.
//
//   terrace run conjugate-gradients.mlir --images 4

#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!matrix = tensor<?x?xf64, #CSR>
!vector = tensor<?xf64>

func.func private @prif_this_image() -> i32
func.func private @prif_num_images() -> i32
func.func private @prif_co_sum_f64(memref<*xf64>)

// The rows from %first on of the five-point stencil.
func.func private @laplacian(%side: index, %first: index, %rows: index) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %down = arith.constant dense<[-1, 0, 0, 0, 1]> : tensor<5xindex>
  %right = arith.constant dense<[0, -1, 0, 1, 0]> : tensor<5xindex>
  %weights = arith.constant dense<[-1.0, -1.0, 4.0, -1.0, -1.0]> : tensor<5xf64>
  %n = arith.muli %side, %side : index
  %empty = tensor.empty(%rows, %n) : !matrix
  %filled = scf.for %i = %c0 to %rows step %c1 iter_args(%above = %empty) -> !matrix {
    %point = arith.addi %first, %i : index
    %y = arith.divui %point, %side : index
    %x = arith.remui %point, %side : index
    %row = scf.for %k = %c0 to %c5 step %c1 iter_args(%a = %above) -> !matrix {
      %dy = tensor.extract %down[%k] : tensor<5xindex>
      %dx = tensor.extract %right[%k] : tensor<5xindex>
      %ny = arith.addi %y, %dy : index
      %nx = arith.addi %x, %dx : index
      %farthest = arith.maxui %ny, %nx : index
      %inside = arith.cmpi ult, %farthest, %side : index
      %next = scf.if %inside -> !matrix {
        %j = affine.apply affine_map<(y, x)[side] -> (y * side + x)>(%ny, %nx)[%side]
        %weight = tensor.extract %weights[%k] : tensor<5xf64>
        %more = tensor.insert %weight into %a[%i, %j] : !matrix
        scf.yield %more : !matrix
      } else {
        scf.yield %a : !matrix
      }
      scf.yield %next : !matrix
    }
    scf.yield %row : !matrix
  }
  %matrix = sparse_tensor.load %filled hasInserts : !matrix
  return %matrix : !matrix
}

func.func private @constant(%value: f64, %length: index) -> !vector {
  %empty = tensor.empty(%length) : !vector
  %vector = linalg.fill ins(%value : f64) outs(%empty : !vector) -> !vector
  return %vector : !vector
}

// x + scale * y
func.func private @add(%x: !vector, %scale: f64, %y: !vector) -> !vector {
  %sum = linalg.map ins(%x, %y : !vector, !vector) outs(%x : !vector) (%p: f64, %q: f64, %_: f64) {
    %scaled = arith.mulf %scale, %q : f64
    %item = arith.addf %p, %scaled : f64
    linalg.yield %item : f64
  }
  return %sum : !vector
}

// The dot product over all images.
func.func private @dot(%x: !vector, %y: !vector) -> f64 {
  %zero = arith.constant dense<0.0> : tensor<f64>
  %mine = linalg.dot ins(%x, %y : !vector, !vector) outs(%zero : tensor<f64>) -> tensor<f64>
  %share = tensor.extract %mine[] : tensor<f64>
  %cell = memref.alloca() : memref<f64>
  memref.store %share, %cell[] : memref<f64>
  %any = memref.cast %cell : memref<f64> to memref<*xf64>
  call @prif_co_sum_f64(%any) : (memref<*xf64>) -> ()
  %total = memref.load %cell[] : memref<f64>
  return %total : f64
}

// Each image puts its part of x among zeros, so that the sum over images is all of x.
func.func private @multiply(%a: !matrix, %x: !vector, %first: index) -> !vector {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %rows = tensor.dim %a, %c0 : !matrix
  %n = tensor.dim %a, %c1 : !matrix
  %zeros = call @constant(%zero, %n) : (f64, index) -> !vector
  %padded = tensor.insert_slice %x into %zeros[%first] [%rows] [1] : !vector into !vector
  %buffer = bufferization.to_buffer %padded : !vector to memref<?xf64>
  %any = memref.cast %buffer : memref<?xf64> to memref<*xf64>
  call @prif_co_sum_f64(%any) : (memref<*xf64>) -> ()
  %whole = bufferization.to_tensor %buffer restrict : memref<?xf64> to !vector
  %start = call @constant(%zero, %rows) : (f64, index) -> !vector
  %product = linalg.matvec ins(%a, %whole : !matrix, !vector) outs(%start : !vector) -> !vector
  return %product : !vector
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %tolerance = arith.constant 1.0e-16 : f64
  %side = arith.constant 40 : index
  %n = arith.muli %side, %side : index
  %image = call @prif_this_image() : () -> i32
  %images = call @prif_num_images() : () -> i32
  %me = arith.index_cast %image : i32 to index
  %count = arith.index_cast %images : i32 to index
  %first = affine.apply affine_map<()[n, me, count] -> ((n * (me - 1)) floordiv count)>()[%n, %me, %count]
  %end = affine.apply affine_map<()[n, me, count] -> ((n * me) floordiv count)>()[%n, %me, %count]
  %rows = arith.subi %end, %first : index

  %a = call @laplacian(%side, %first, %rows) : (index, index, index) -> !matrix
  %b = call @constant(%one, %rows) : (f64, index) -> !vector
  %x0 = call @constant(%zero, %rows) : (f64, index) -> !vector
  %rho0 = call @dot(%b, %b) : (!vector, !vector) -> f64
  %last:5 = scf.while (%step = %c0, %x = %x0, %r = %b, %p = %b, %rho = %rho0)
      : (index, !vector, !vector, !vector, f64) -> (index, !vector, !vector, !vector, f64) {
    %goes_on = arith.cmpf ogt, %rho, %tolerance : f64
    scf.condition(%goes_on) %step, %x, %r, %p, %rho : index, !vector, !vector, !vector, f64
  } do {
  ^bb0(%step: index, %x: !vector, %r: !vector, %p: !vector, %rho: f64):
    %q = func.call @multiply(%a, %p, %first) : (!matrix, !vector, index) -> !vector
    %curvature = func.call @dot(%p, %q) : (!vector, !vector) -> f64
    %alpha = arith.divf %rho, %curvature : f64
    %minus_alpha = arith.negf %alpha : f64
    %x1 = func.call @add(%x, %alpha, %p) : (!vector, f64, !vector) -> !vector
    %r1 = func.call @add(%r, %minus_alpha, %q) : (!vector, f64, !vector) -> !vector
    %rho1 = func.call @dot(%r1, %r1) : (!vector, !vector) -> f64
    %beta = arith.divf %rho1, %rho : f64
    %p1 = func.call @add(%r1, %beta, %p) : (!vector, f64, !vector) -> !vector
    %step1 = arith.addi %step, %c1 : index
    scf.yield %step1, %x1, %r1, %p1, %rho1 : index, !vector, !vector, !vector, f64
  }

  %total = call @dot(%last#1, %b) : (!vector, !vector) -> f64
  %is_first = arith.cmpi eq, %me, %c1 : index
  scf.if %is_first {
    vector.print str "steps: "
    vector.print %last#0 : index
    vector.print str "sum of the solution: "
    vector.print %total : f64
  }
  return
}

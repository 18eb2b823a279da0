// OUTPUT: 2.5
func.func @main() {
  %unset = llvm.mlir.undef : f64
  %value = arith.constant 2.5 : f64
  %variable = memref.alloca() : memref<f64>
  memref.store %unset, %variable[] : memref<f64>
  memref.store %value, %variable[] : memref<f64>
  %read = memref.load %variable[] : memref<f64>
  vector.print %read : f64
  return
}

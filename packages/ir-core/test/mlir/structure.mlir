// RUN: --allow-unregistered-dialect
// RUN: --allow-unregistered-dialect --mlir-print-op-generic --check-prefix=GENERIC
// RUN: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope --check-prefix=LOC

// CHECK-LABEL: func.func @blocks(%arg0: i32) {
// CHECK-NEXT:    "t.jump"()[^bb2]
// CHECK-NEXT:  ^bb1:  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:    "t.use"(%0#1, %arg0)
// CHECK:       ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %0:2 = "t.pair"()
// GENERIC: "func.func"() <{function_type = (i32) -> (), sym_name = "blocks"}> ({
// GENERIC-NEXT: ^bb0(%arg0: i32):
// LOC: "t.jump"()[^bb2] : () -> () loc("a.f90":3:4)
// LOC: "t.use"{{.*}} loc(callsite("inner" at fused["b":1:2, "c":3:4]))
func.func @blocks(%x: i32) {
  "t.jump"()[^late] : () -> () loc(#later)
^early:
  "t.use"(%second, %x) : (f32, i32) -> () loc(callsite("inner" at fused["b":1:2, "c":3:4]))
  "t.jump"()[^early] : () -> ()
^late:
  %first, %second = "t.pair"() : () -> (i1, f32)
  "t.jump"()[^early] : () -> ()
}
#later = loc("a.f90":3:4)

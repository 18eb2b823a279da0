// RUN: --symbol-dce

// CHECK-NOT: @ping
// CHECK-NOT: @pong
// CHECK-NOT: @unread
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  %unread = memref.get_global @unread : memref<i32>
  call @ping() : () -> ()
  return
}
memref.global "private" @unread : memref<i32> = dense<1>

// CHECK: memref.global "private" @read
memref.global "private" @read : memref<i32> = dense<2>

// CHECK: func.func private @show
func.func private @show() {
  %cell = memref.get_global @read : memref<i32>
  %x = memref.load %cell[] : memref<i32>
  // OUTPUT: 2
  vector.print %x : i32
  return
}

func.func @main() {
  call @show() : () -> ()
  return
}

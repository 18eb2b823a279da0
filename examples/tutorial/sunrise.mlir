// How near a point is to the sun: 1 at its center, and 0 from 16 columns away.
func.func private @glow(%x: f32, %y: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %width = arith.constant 16.0 : f32
  %height = arith.constant 7.0 : f32
  %u = arith.divf %x, %width : f32
  %v = arith.divf %y, %height : f32
  %dx = arith.subf %u, %one : f32
  %dy = arith.subf %v, %one : f32
  %dx2 = arith.mulf %dx, %dx : f32
  %dy2 = arith.mulf %dy, %dy : f32
  %distance2 = arith.addf %dx2, %dy2 : f32
  %near = arith.subf %one, %distance2 : f32
  %glow = arith.maximumf %near, %zero : f32
  return %glow : f32
}

func.func @draw(%image: memref<3x?x?xf32>) {
  paint.fill %image {
  ^bb0(%x: f32, %y: f32):
    %night = paint.constant <0.0, 0.0, 0.125>
    %sun = paint.constant <1.0, 1.0, 0.875>
    %glow = func.call @glow(%x, %y) : (f32, f32) -> f32
    %sky = paint.mix %night, %sun by %glow
    paint.yield %sky
  }
  return
}

func.func @main() {
  %rows = arith.constant 8 : index
  %columns = arith.constant 33 : index
  %image = memref.alloc(%rows, %columns) : memref<3x?x?xf32>
  call @draw(%image) : (memref<3x?x?xf32>) -> ()
  paint.show %image
  memref.dealloc %image : memref<3x?x?xf32>
  return
}

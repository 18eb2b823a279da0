// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{the parameter 'green' of #paint.rgb must be a number from 0 to 1}}
%bright = paint.constant <1.0, 2.0, 0.0>

// -----

func.func @no_row(%image: memref<3x?x?xf32>, %color: !paint.color) {
  // expected-error @+1 {{expects a body that takes x and y, both f32}}
  paint.fill %image { ^bb0(%x: f32): paint.yield %color }
  return
}

// -----

func.func @stray(%color: !paint.color) {
  // expected-error @+1 {{must stand directly inside 'paint.fill'}}
  paint.yield %color
}

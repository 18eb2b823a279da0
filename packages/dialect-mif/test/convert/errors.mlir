// RUN: --split-input-file --verify-diagnostics --mif-convert --lower-prif

func.func @f(%a: !fir.box<!fir.logical<4>>) {
  // expected-error @+1 {{expects elements that are}}
  mif.co_sum %a : (!fir.box<!fir.logical<4>>)
  return
}

// -----

func.func @f(%a: !fir.box<complex<f32>>) {
  // expected-error @+1 {{got complex<f32>}}
  mif.co_max %a : (!fir.box<complex<f32>>)
  return
}

// -----

func.func @f(%a: !fir.box<none>, %i: i32) {
  // expected-error @+1 {{polymorphic}}
  mif.co_broadcast %a source %i : (!fir.box<none>, i32)
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<2x2xi32>>) {
  // expected-error @+1 {{a list of integers}}
  mif.sync_images image_set %a : (!fir.box<!fir.array<2x2xi32>>) -> ()
  return
}

// -----

func.func @f(%t: !fir.box<i64>, %i: i32) {
  // expected-error @+1 {{not both}}
  %0 = mif.num_images team_number %i team %t : (i32, !fir.box<i64>) -> i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{no coarray}}
  %0 = mif.this_image dim %i : (i32) -> i32
  return
}

// -----

func.func @f(%a: !fir.box<i32>) {
  // expected-error @+1 {{cannot take a coarray}}
  %0 = mif.this_image coarray %a : (!fir.box<i32>) -> i32
  return
}

// -----

func.func @f(%t: !fir.box<i64>) {
  // expected-error @+1 {{expects a 'mif.end_team'}}
  mif.change_team %t : (!fir.box<i64>) { fir.unreachable }
  return
}

// -----

func.func @f(%a: !fir.box<f128>) {
  // expected-error @+1 {{cannot combine values of type f128}}
  mif.co_sum %a : (!fir.box<f128>)
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<*:f32>>) {
  // expected-error @+1 {{assumed rank}}
  mif.co_sum %a : (!fir.box<!fir.array<*:f32>>)
  return
}

// -----

func.func @f(%a: !fir.box<!fir.type<t{p:!fir.box<!fir.heap<i32>>}>>, %i: i32) {
  // expected-error @+1 {{allocatable components}}
  mif.co_broadcast %a source %i : (!fir.box<!fir.type<t{p:!fir.box<!fir.heap<i32>>}>>, i32)
  return
}

// RUN: --split-input-file --verify-diagnostics
// expected-error @+1 {{'compresed' is no level format; did you mean 'compressed'?}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compresed) }>

// -----
// expected-error @+1 {{the map must store each dimension once}}
#a = #sparse_tensor.encoding<{ map = (i) -> (i floordiv 2 : dense, i mod 3 : dense) }>

// -----
// expected-error @+1 {{a singleton level must follow a compressed or loose_compressed one}}
#a = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : singleton) }>

// -----
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
// expected-error @+1 {{a tensor of rank 2 cannot have an encoding of 1 dimension}}
func.func private @rank(tensor<2x2xf32, #a>)

// -----
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), posWidth = 16 }>
func.func @widths(%indices: tensor<2xindex>, %values: tensor<2xf32>) {
  // expected-error @+1 {{expects positions of type i16, got tensor<2xindex>}}
  %0 = sparse_tensor.assemble (%indices, %indices), %values : (tensor<2xindex>, tensor<2xindex>), tensor<2xf32> to tensor<4xf32, #a>
  return
}

// -----
#a = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @sizes(%t: tensor<?xf32>) {
  // expected-error @+1 {{can only make sizes dynamic}}
  %0 = sparse_tensor.convert %t : tensor<?xf32> to tensor<4xf32, #a>
  return
}

// -----
func.func @region(%x: f32) {
  // expected-error @+1 {{expects its region to yield (i1), got (f32)}}
  %0 = sparse_tensor.select %x : f32 {
  ^bb0(%v: f32):
    sparse_tensor.yield %v : f32
  }
  return
}

// -----
// expected-error @+1 {{a dense level cannot be 'nonunique'}}
#Repeated = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense(nonunique), j : compressed) }>

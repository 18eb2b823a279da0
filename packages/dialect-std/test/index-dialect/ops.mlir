// RUN: --canonicalize

// CHECK-LABEL: func @merged
// CHECK-NEXT: %idx-5 = index.constant -5
// CHECK-NEXT: %[[SUM:.*]] = index.add %arg0, %idx-5
// CHECK-NEXT: index.cmp ult(%[[SUM]], %arg0)
func.func @merged(%x: index) -> (index, i1) {
  %two = index.constant 2
  %minus = index.constant -7
  %0 = index.add %two, %x
  %1 = index.add %0, %minus
  %2 = index.cmp ult(%1, %x)
  return %1, %2 : index, i1
}

func.func @main() {
  %zero = index.constant 0
  %x, %wrapped = call @merged(%zero) : (index) -> (index, i1)
  vector.print %wrapped : i1
  // OUTPUT: 0
  %two = index.constant 2
  %floor = index.floordivs %x, %two
  %0 = index.casts %floor : index to i32
  vector.print %0 : i32
  // OUTPUT: -3
  %byte = index.casts %x : index to si8
  %1 = index.castu %byte : si8 to index
  vector.print %1 : index
  // OUTPUT: 251
  %bits = index.sizeof
  vector.print %bits : index
  // OUTPUT: 64
  return
}

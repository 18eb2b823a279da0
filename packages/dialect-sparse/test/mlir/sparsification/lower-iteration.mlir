// RUN: --lower-sparse-iteration-to-scf
#List = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton(soa)) }>
!Rows = !sparse_tensor.iter_space<#List, lvls = 0>
!Both = !sparse_tensor.iter_space<#List, lvls = 0 to 2>
// CHECK-LABEL: func @main
// CHECK-NOT: sparse_tensor.iterate
// CHECK: scf.while
// CHECK-NOT: sparse_tensor.{{iterate|coiterate|extract}}
func.func @main() {
  %zero = arith.constant 0 : i32
  %x = arith.constant dense<[[1, 0, 2], [0, 0, 0], [3, 4, 0]]> : tensor<3x3xi32>
  %y = arith.constant dense<[[0, 0, 5], [6, 0, 0], [0, 7, 0]]> : tensor<3x3xi32>
  %a = sparse_tensor.convert %x : tensor<3x3xi32> to tensor<3x3xi32, #List>
  %b = sparse_tensor.convert %y : tensor<3x3xi32> to tensor<3x3xi32, #List>

  // A row comes once, however many entries it has.
  %rows = sparse_tensor.extract_iteration_space %a lvls = 0 : tensor<3x3xi32, #List> -> !Rows
  sparse_tensor.iterate %row in %rows at(%i) : !Rows {
    vector.print %i : index
  }

  %left = sparse_tensor.extract_iteration_space %a lvls = 0 to 2 : tensor<3x3xi32, #List> -> !Both
  %right = sparse_tensor.extract_iteration_space %b lvls = 0 to 2 : tensor<3x3xi32, #List> -> !Both
  %total = sparse_tensor.coiterate (%left, %right) at(_, %j) iter_args(%sum = %zero) : (!Both, !Both) -> i32
  case %p, _ {
    %v = sparse_tensor.extract_value %a at %p : tensor<3x3xi32, #List>, !sparse_tensor.iterator<#List, lvls = 0 to 2>
    %next = arith.addi %sum, %v : i32
    sparse_tensor.yield %next : i32
  }
  case %p, %q {
    vector.print %j : index
    sparse_tensor.yield %sum : i32
  }
  vector.print %total : i32
  return
}
// OUTPUT: 0
// OUTPUT: 2
// OUTPUT: 2
// OUTPUT: 1
// OUTPUT: 4

// A declaration may say `index` where the runner says `i64`, beside a `vector.print` that calls the same function.
// OUTPUT: 77
func.func private @printU64(index)

func.func @main() {
  %seven = arith.constant 7 : index
  call @printU64(%seven) : (index) -> ()
  vector.print %seven : index
  return
}

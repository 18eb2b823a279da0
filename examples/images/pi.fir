module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, !llvm.ptr<271> = dense<32> : vector<4xi64>, !llvm.ptr<272> = dense<64> : vector<4xi64>, i64 = dense<64> : vector<2xi64>, i128 = dense<128> : vector<2xi64>, f80 = dense<128> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>, i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, f16 = dense<16> : vector<2xi64>, f64 = dense<64> : vector<2xi64>, f128 = dense<128> : vector<2xi64>, "dlti.endianness" = "little", "dlti.mangling_mode" = "e", "dlti.legal_int_widths" = array<i32: 8, 16, 32, 64>, "dlti.stack_alignment" = 128 : i64>, fir.defaultkind = "a1c4d8i4l4r4", fir.kindmap = "", llvm.data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128", llvm.ident = "Debian flang version 22.1.8", llvm.target_triple = "x86_64-pc-linux-gnu"} {
  func.func @_QQmain() attributes {fir.bindc_name = "PI"} {
    %c7 = arith.constant 7 : index
    %c4 = arith.constant 4 : index
    %cst = arith.constant 4.000000e+00 : f64
    %c5 = arith.constant 5 : index
    %c15_i32 = arith.constant 15 : i32
    %c6_i32 = arith.constant 6 : i32
    %c20 = arith.constant 20 : index
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %cst_0 = arith.constant 4.000000e+06 : f64
    %cst_1 = arith.constant 5.000000e-01 : f64
    %cst_2 = arith.constant 1.000000e+00 : f64
    %c4000000_i32 = arith.constant 4000000 : i32
    %cst_3 = arith.constant 0.000000e+00 : f64
    %0 = fir.dummy_scope : !fir.dscope
    %1 = fir.alloca f64 {bindc_name = "area", uniq_name = "_QFEarea"}
    %2 = fir.declare %1 {uniq_name = "_QFEarea"} : (!fir.ref<f64>) -> !fir.ref<f64>
    %3 = fir.alloca i32 {bindc_name = "i", uniq_name = "_QFEi"}
    %4 = fir.declare %3 {uniq_name = "_QFEi"} : (!fir.ref<i32>) -> !fir.ref<i32>
    %5 = fir.address_of(@_QFECstrips) : !fir.ref<i32>
    %6 = fir.declare %5 {fortran_attrs = #fir.var_attrs<parameter>, uniq_name = "_QFECstrips"} : (!fir.ref<i32>) -> !fir.ref<i32>
    fir.store %cst_3 to %2 : !fir.ref<f64>
    %7 = mif.this_image : () -> i32
    %8 = fir.convert %7 : (i32) -> index
    %9 = fir.convert %c4000000_i32 : (i32) -> index
    %10 = mif.num_images : () -> i32
    %11 = fir.convert %10 : (i32) -> index
    %12 = fir.convert %8 : (index) -> i32
    %13 = fir.do_loop %arg0 = %8 to %9 step %11 iter_args(%arg1 = %12) -> (i32) {
      fir.store %arg1 to %4 : !fir.ref<i32>
      %17 = fir.load %2 : !fir.ref<f64>
      %18 = fir.load %4 : !fir.ref<i32>
      %19 = fir.convert %18 : (i32) -> f64
      %20 = arith.subf %19, %cst_1 fastmath<contract> : f64
      %21 = fir.no_reassoc %20 : f64
      %22 = arith.divf %21, %cst_0 fastmath<contract> : f64
      %23 = fir.no_reassoc %22 : f64
      %24 = math.fpowi %23, %c2_i32 fastmath<contract> : f64, i32
      %25 = arith.subf %cst_2, %24 fastmath<contract> : f64
      %26 = math.sqrt %25 fastmath<contract> : f64
      %27 = arith.divf %26, %cst_0 fastmath<contract> : f64
      %28 = arith.addf %17, %27 fastmath<contract> : f64
      fir.store %28 to %2 : !fir.ref<f64>
      %29 = fir.convert %11 : (index) -> i32
      %30 = fir.load %4 : !fir.ref<i32>
      %31 = arith.addi %30, %29 overflow<nsw> : i32
      fir.result %31 : i32
    }
    fir.store %13 to %4 : !fir.ref<i32>
    %14 = fir.embox %2 : (!fir.ref<f64>) -> !fir.box<f64>
    mif.co_sum %14 result %c1_i32 : (!fir.box<f64>, i32)
    %15 = mif.this_image : () -> i32
    %16 = arith.cmpi eq, %15, %c1_i32 : i32
    fir.if %16 {
      %17 = fir.address_of(@_QQclX28612C206631312E382C20612C2069302C206129) : !fir.ref<!fir.char<1,20>>
      %18 = fir.declare %17 typeparams %c20 {fortran_attrs = #fir.var_attrs<parameter>, uniq_name = "_QQclX28612C206631312E382C20612C2069302C206129"} : (!fir.ref<!fir.char<1,20>>, index) -> !fir.ref<!fir.char<1,20>>
      %19 = fir.convert %18 : (!fir.ref<!fir.char<1,20>>) -> !fir.ref<i8>
      %20 = fir.convert %c20 : (index) -> i64
      %21 = fir.zero_bits !fir.box<none>
      %22 = fir.address_of(@_QQclX627036aaa156b7f365e85dc34552310d) : !fir.ref<!fir.char<1,7>>
      %23 = fir.convert %22 : (!fir.ref<!fir.char<1,7>>) -> !fir.ref<i8>
      %24 = fir.call @_FortranAioBeginExternalFormattedOutput(%19, %20, %21, %c6_i32, %23, %c15_i32) fastmath<contract> : (!fir.ref<i8>, i64, !fir.box<none>, i32, !fir.ref<i8>, i32) -> !fir.ref<i8>
      %25 = fir.address_of(@_QQclX7069206973) : !fir.ref<!fir.char<1,5>>
      %26 = fir.declare %25 typeparams %c5 {fortran_attrs = #fir.var_attrs<parameter>, uniq_name = "_QQclX7069206973"} : (!fir.ref<!fir.char<1,5>>, index) -> !fir.ref<!fir.char<1,5>>
      %27 = fir.convert %26 : (!fir.ref<!fir.char<1,5>>) -> !fir.ref<i8>
      %28 = fir.convert %c5 : (index) -> i64
      %29 = fir.call @_FortranAioOutputAscii(%24, %27, %28) fastmath<contract> : (!fir.ref<i8>, !fir.ref<i8>, i64) -> i1
      %30 = fir.load %2 : !fir.ref<f64>
      %31 = arith.mulf %30, %cst fastmath<contract> : f64
      %32 = fir.call @_FortranAioOutputReal64(%24, %31) fastmath<contract> : (!fir.ref<i8>, f64) -> i1
      %33 = fir.address_of(@_QQclX206F6E20) : !fir.ref<!fir.char<1,4>>
      %34 = fir.declare %33 typeparams %c4 {fortran_attrs = #fir.var_attrs<parameter>, uniq_name = "_QQclX206F6E20"} : (!fir.ref<!fir.char<1,4>>, index) -> !fir.ref<!fir.char<1,4>>
      %35 = fir.convert %34 : (!fir.ref<!fir.char<1,4>>) -> !fir.ref<i8>
      %36 = fir.convert %c4 : (index) -> i64
      %37 = fir.call @_FortranAioOutputAscii(%24, %35, %36) fastmath<contract> : (!fir.ref<i8>, !fir.ref<i8>, i64) -> i1
      %38 = mif.num_images : () -> i32
      %39 = fir.call @_FortranAioOutputInteger32(%24, %38) fastmath<contract> : (!fir.ref<i8>, i32) -> i1
      %40 = fir.address_of(@_QQclX20696D61676573) : !fir.ref<!fir.char<1,7>>
      %41 = fir.declare %40 typeparams %c7 {fortran_attrs = #fir.var_attrs<parameter>, uniq_name = "_QQclX20696D61676573"} : (!fir.ref<!fir.char<1,7>>, index) -> !fir.ref<!fir.char<1,7>>
      %42 = fir.convert %41 : (!fir.ref<!fir.char<1,7>>) -> !fir.ref<i8>
      %43 = fir.convert %c7 : (index) -> i64
      %44 = fir.call @_FortranAioOutputAscii(%24, %42, %43) fastmath<contract> : (!fir.ref<i8>, !fir.ref<i8>, i64) -> i1
      %45 = fir.call @_FortranAioEndIoStatement(%24) fastmath<contract> : (!fir.ref<i8>) -> i32
    }
    return
  }
  fir.global internal @_QFECstrips constant : i32 {
    %c4000000_i32 = arith.constant 4000000 : i32
    fir.has_value %c4000000_i32 : i32
  }
  func.func private @_FortranAioBeginExternalFormattedOutput(!fir.ref<i8>, i64, !fir.box<none>, i32, !fir.ref<i8>, i32) -> !fir.ref<i8> attributes {fir.io, fir.runtime}
  fir.global linkonce @_QQclX28612C206631312E382C20612C2069302C206129 constant : !fir.char<1,20> {
    %0 = fir.string_lit "(a, f11.8, a, i0, a)"(20) : !fir.char<1,20>
    fir.has_value %0 : !fir.char<1,20>
  }
  fir.global linkonce @_QQclX627036aaa156b7f365e85dc34552310d constant : !fir.char<1,7> {
    %0 = fir.string_lit "pi.f90\00"(7) : !fir.char<1,7>
    fir.has_value %0 : !fir.char<1,7>
  }
  func.func private @_FortranAioOutputAscii(!fir.ref<i8>, !fir.ref<i8>, i64) -> i1 attributes {fir.io, fir.runtime}
  fir.global linkonce @_QQclX7069206973 constant : !fir.char<1,5> {
    %0 = fir.string_lit "pi is"(5) : !fir.char<1,5>
    fir.has_value %0 : !fir.char<1,5>
  }
  func.func private @_FortranAioOutputReal64(!fir.ref<i8>, f64) -> i1 attributes {fir.io, fir.runtime}
  fir.global linkonce @_QQclX206F6E20 constant : !fir.char<1,4> {
    %0 = fir.string_lit " on "(4) : !fir.char<1,4>
    fir.has_value %0 : !fir.char<1,4>
  }
  func.func private @_FortranAioOutputInteger32(!fir.ref<i8>, i32) -> i1 attributes {fir.io, fir.runtime}
  fir.global linkonce @_QQclX20696D61676573 constant : !fir.char<1,7> {
    %0 = fir.string_lit " images"(7) : !fir.char<1,7>
    fir.has_value %0 : !fir.char<1,7>
  }
  func.func private @_FortranAioEndIoStatement(!fir.ref<i8>) -> i32 attributes {fir.io, fir.runtime}
  func.func private @_FortranAProgramStart(i32, !llvm.ptr, !llvm.ptr, !llvm.ptr)
  func.func private @_FortranAProgramEndStatement()
  func.func @main(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.ptr) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = fir.zero_bits !fir.ref<tuple<i32, !fir.ref<!fir.array<0xtuple<!fir.ref<i8>, !fir.ref<i8>>>>>>
    fir.call @_FortranAProgramStart(%arg0, %arg1, %arg2, %0) fastmath<contract> : (i32, !llvm.ptr, !llvm.ptr, !fir.ref<tuple<i32, !fir.ref<!fir.array<0xtuple<!fir.ref<i8>, !fir.ref<i8>>>>>>) -> ()
    %1 = mif.init -> i32
    fir.call @_QQmain() fastmath<contract> : () -> ()
    fir.call @_FortranAProgramEndStatement() fastmath<contract> : () -> ()
    return %c0_i32 : i32
  }
}

// RUN: --split-input-file --verify-diagnostics

// CHECK: module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, i8 = dense<8> : vector<2xi64>, "dlti.endianness" = "little", "dlti.stack_alignment" = 128 : i64>}
module attributes {dlti.dl_spec = #dlti.dl_spec<
  !llvm.ptr<270> = dense<32> : vector<4xi64>,
  #dlti.dl_entry<i8, dense<8> : vector<2xi64>>,
  "dlti.endianness" = "little",
  "dlti.stack_alignment" = 128>} {}

// -----

// expected-error @+1 {{has two entries for i8}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8, i8 = 16>} {}

// -----

// expected-error @+1 {{expects 'dlti.dl_spec' to be a #dlti.dl_spec}}
module attributes {dlti.dl_spec = 1} {}

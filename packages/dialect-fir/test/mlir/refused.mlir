// RUN: --lower-fir --split-input-file --verify-diagnostics

func.func private @_FortranAExecuteCommandLine(!fir.box<none>)
func.func @unknown_runtime(%command: !fir.box<none>) {
  // expected-error @+1 {{calls @_FortranAExecuteCommandLine, which is neither defined in this file nor part of Terrace's Fortran runtime}}
  fir.call @_FortranAExecuteCommandLine(%command) : (!fir.box<none>) -> ()
  return
}

// -----

func.func private @_FortranAStopStatement(i32)
func.func @other_signature(%code: i32) {
  // expected-error @+1 {{with other types than Flang 22's runtime takes}}
  fir.call @_FortranAStopStatement(%code) : (i32) -> ()
  return
}

// -----

// expected-error @+1 {{@_QMmEn is defined in another file}}
fir.global @_QMmEn : i32
func.func @other_file() -> i32 {
  %address = fir.address_of(@_QMmEn) : !fir.ref<i32>
  %n = fir.load %address : !fir.ref<i32>
  return %n : i32
}

// -----

func.func @unsupported_op(%from: !fir.ref<!fir.char<1,4>>, %to: !fir.ref<!fir.char<4,4>>, %count: index) {
  // expected-error @+1 {{'fir.char_convert' op cannot be lowered}}
  fir.char_convert %from for %count to %to : !fir.ref<!fir.char<1,4>>, index, !fir.ref<!fir.char<4,4>>
  return
}

// RUN: --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @late() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "t.use"(%x) : (i32) -> ()
  %x = "t.make"() : () -> i32
  return
}

// -----

%x = "t.make"() : () -> i32
func.func @isolated() {
  // expected-error @+1 {{isolated from above}}
  "t.use"(%x) : (i32) -> ()
  return
}

// -----

func.func private @twice()
// expected-error @+1 {{redefines the symbol @twice}}
func.func private @twice()

// -----

func.func @misspelt() {
  // expected-error @+1 {{did you mean 'func.return'?}}
  func.retrun
}

// -----

func.func @wrong(%x: i32) -> f32 {
  // expected-error @+1 {{returns (i32), but @wrong is declared to return (f32)}}
  return %x : i32
}

// -----

func.func @caller() {
  // expected-error @+1 {{refers to @nobody}}
  call @nobody() : () -> ()
  return
}

// -----

// expected-error @+1 {{i8}}
"t.big"() {a = 256 : i8} : () -> ()

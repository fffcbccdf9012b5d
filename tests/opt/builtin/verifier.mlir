// What holds for all ops: structure, dominance, isolation and symbols.
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.undef' op ends its block, but is not a terminator}}
  %a = llvm.mlir.undef : i32
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.return' op must be the last op in its block}}
  llvm.return
  llvm.return
}

// -----
// run: opt
// expected-error @+1 {{'llvm.func' op has an empty block, which needs a terminator}}
llvm.func @f() {
  llvm.br ^a
^a:
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.add' op operand #0 does not dominate this use}}
  %b = llvm.add %a, %a : i32
  %a = llvm.mlir.undef : i32
  llvm.return
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.add' op operand #0 does not dominate this use}}
  %a = llvm.add %a, %a : i32
  llvm.return
}

// -----
// run: opt
llvm.func @f(%c: i1) -> i32 {
  llvm.cond_br %c, ^left, ^join
^left:
  %a = llvm.mlir.undef : i32
  llvm.br ^join
^join:
  // expected-error @+1 {{'llvm.return' op operand #0 does not dominate this use}}
  llvm.return %a : i32
}

// -----
// run: opt
%a = llvm.mlir.undef : i32
llvm.func @f() -> i32 {
  // expected-error @+1 {{'llvm.return' op operand #0 is defined outside an op that is isolated from above}}
  llvm.return %a : i32
}

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.br' op passes 0 operand(s) to successor #0, which has 1 argument(s)}}
  llvm.br ^a
^a(%x: i32):
  llvm.return
}

// -----
// run: opt
llvm.func @f(%y: i8) {
  // expected-error @+1 {{'llvm.br' op passes i8 to successor #0, whose argument is i32}}
  llvm.br ^a(%y : i8)
^a(%x: i32):
  llvm.return
}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{'t.br' op branches to the entry block of a region, which cannot have predecessors}}
"t.op"() ({
^entry:
  "t.br"()[^entry] : () -> ()
}) : () -> ()

// -----
// run: opt
llvm.func @f()
// expected-error @+1 {{redefinition of symbol named 'f'}}
llvm.func @f()

// -----
// run: opt
llvm.func @f() {
  // expected-error @+1 {{'llvm.func' op is a symbol, and so must be directly inside a symbol table}}
  llvm.func @g()
  llvm.return
}

// -----
// run: opt
// expected-error @+1 {{'builtin.module' op the attribute 'plain' needs a dialect's prefix}}
module attributes {plain} {}

// -----
// run: opt
// expected-error @+1 {{'func.func' op a declaration cannot be public: mark it 'private'}}
func.func @f()

// -----
// run: opt
// expected-error @+1 {{'func.return' op must be directly inside 'func.func'}}
func.return

// -----
// run: opt
func.func @f() -> i32 {
  // expected-error @+1 {{'func.return' op has 0 operand(s), but must have 1 (what the function returns)}}
  return
}

// -----
// run: opt
func.func @f() {
  // expected-error @+1 {{'func.call' op 'g' does not reference a valid function}}
  call @g() : () -> ()
  return
}

// -----
// run: opt
func.func private @g(i8)
func.func @f(%a: i32) {
  // expected-error @+1 {{'func.call' op operand 'arguments' #0 must be i8 (what the callee takes), but is i32}}
  call @g(%a) : (i32) -> ()
  return
}

// -----
// run: opt
// expected-error @+1 {{'func.func' op the argument attribute 'plain' needs a dialect's prefix}}
func.func private @f(i32 {plain})

// -----
// run: opt
// expected-error @+1 {{'builtin.module' op 'dlti.endianness' must be "big" or "little", but is "middle"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----
// run: opt
// expected-error @+1 {{'builtin.module' op the preferred alignment of !llvm.ptr is below its required one}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 32]> : vector<3xi64>>} {}

// -----
// run: opt --allow-unregistered-dialect
// expected-error @+1 {{the key "a" is repeated}}
"t.op"() {a = #dlti.map<"a" = 1, "a" = 2>} : () -> ()

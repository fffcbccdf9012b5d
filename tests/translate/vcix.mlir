// run: translate
llvm.func @forms(%fixed: vector<8xi16>, %scalable: vector<[2]xf64>, %x: f64, %length: i64) {
  // CHECK: @llvm.riscv.sf.vc.v.iv.se.v8i16.i32.v8i16.i32.i32(i32 2, <8 x i16> %0, i32 -7, i32 8)
  %0 = "vcix.v.iv"(%fixed) <{opcode = 2 : i32, imm = -7}> : (vector<8xi16>) -> vector<8xi16>
  // CHECK: @llvm.riscv.sf.vc.v.vv.se.v8i16.i64.v8i16.v8i16.i64(i64 0, <8 x i16> %0, <8 x i16> %5, i64 8)
  %1 = "vcix.v.sv"(%fixed, %0) <{opcode = 0}> : (vector<8xi16>, vector<8xi16>) -> vector<8xi16>
  // CHECK: @llvm.riscv.sf.vc.v.xv.se.v8i16.i64.v8i16.i64.i64(i64 3, <8 x i16> %0, i64 %3, i64 8)
  %2 = "vcix.v.sv"(%fixed, %length) <{opcode = 3}> : (vector<8xi16>, i64) -> vector<8xi16>
  // CHECK: @llvm.riscv.sf.vc.v.fv.se.nxv2f64.i64.nxv2f64.f64.i64(i64 1, <vscale x 2 x double> %1, double %2, i64 %3)
  %3 = "vcix.v.sv"(%scalable, %x, %length) <{opcode = 1}> : (vector<[2]xf64>, f64, i64) -> vector<[2]xf64>
  llvm.return
}

// -----
// run: translate
llvm.func @no_length(%scalable: vector<[2]xi8>) {
  // expected-error @below {{needs a vector length}}
  %0 = "vcix.v.iv"(%scalable) <{opcode = 0, imm = 0}> : (vector<[2]xi8>) -> vector<[2]xi8>
  llvm.return
}

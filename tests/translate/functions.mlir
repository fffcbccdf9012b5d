// run: translate
// CHECK: define dso_local fastcc range(i8 1, 9) i8 @rich(ptr byval(i64) align 16 captures(none) %0, i8 signext %1) #0 section ".hot" align 8 gc "shadow-stack" !prof
llvm.func fastcc @rich(%at: !llvm.ptr {llvm.byval = i64, llvm.align = 16, llvm.nocapture}, %small: i8 {llvm.signext})
    -> (i8 {llvm.range = #llvm.constant_range<i8, 1, 9>}) vscale_range(2, 8) attributes {
  dso_local, section = ".hot", alignment = 8, garbageCollector = "shadow-stack", function_entry_count = 3,
  no_unwind, target_cpu = "generic", target_features = #llvm.target_features<["+one", "-two"]>,
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none,
                                        errnoMem = write, targetMem0 = none, targetMem1 = none>,
  passthrough = ["cold", ["alignstack", "0x10"], ["colour", "red"]]
} {
  // CHECK: tail call noundef i8 (i8, ...) %0(i8 zeroext %1, ptr %0) #1 [ "deopt"(i8 %1) ]
  %result = llvm.call tail %at(%small, %at) vararg(!llvm.func<i8 (i8, ...)>) ["deopt"(%small : i8)] {no_inline}
      : !llvm.ptr, (i8 {llvm.zeroext}, !llvm.ptr) -> (i8 {llvm.noundef})
  // CHECK: call void asm sideeffect inteldialect "inc $0", "=*m"(ptr elementtype(i8) %0)
  llvm.inline_asm has_side_effects asm_dialect = intel operand_attrs = [{elementtype = i8}] "inc $0", "=*m" %at
      : (!llvm.ptr) -> ()
  // An empty first entry, which MLIR 22 needs when there is no result, is accepted too.
  // CHECK: call void asm "dec $0", "=*m,r"(ptr elementtype(i8) %0, i8 %1)
  llvm.inline_asm operand_attrs = [{}, {elementtype = i8}] "dec $0", "=*m,r" %at, %small : (!llvm.ptr, i8) -> ()
  llvm.return %result : i8
}
// CHECK: attributes #0 = { cold nounwind memory(argmem: read, errnomem: write) alignstack=16 vscale_range(2,8) "colour"="red" "target-cpu"="generic" "target-features"="+one,-two" }
// CHECK: attributes #1 = { noinline }

// -----
// run: translate
// expected-error @below {{'complex<f32>', which has no counterpart in LLVM IR}}
llvm.func @foreign(!llvm.ptr {llvm.sret = complex<f32>})

// -----
// run: translate
// expected-error @below {{gives the value "yes" to the LLVM attribute 'cold', which takes none}}
llvm.func @valued() attributes {passthrough = [["cold", "yes"]]}

// -----
// run: translate
// expected-error @below {{'byval', whose value cannot be written as a string}}
llvm.func @typeless() attributes {passthrough = ["byval"]}

// -----
// LLVM would print this key as it is, and so as two attributes.
// run: translate
// expected-error @below {{cannot have a quote or a backslash}}
llvm.func @quoted() attributes {passthrough = ["one\22 \22two"]}

// -----
// run: translate
llvm.func @constraints(%value: i32) {
  // expected-error @below {{the constraints "r,r" do not suit 'void (i32)'}}
  llvm.inline_asm "", "r,r" %value : (i32) -> ()
  llvm.return
}

// -----
// An attribute that would make a kernel is refused, not ignored.
// run: translate
// expected-error @+1 {{has the attribute 'nvvm.kernel', which changes the code for a GPU}}
llvm.func @kernel() attributes {nvvm.kernel}

// -----
// A caller must switch modes for a function that it only declares, too.
// run: translate
// CHECK: declare void @streaming() #0
// CHECK: attributes #0 = { "aarch64_inout_za" "aarch64_pstate_sm_enabled" }
llvm.func @streaming() attributes {arm_streaming, arm_inout_za}

// -----
// run: translate
// Calls that share the attributes of their arguments share nothing else.
// CHECK: %3 = tail call fast fastcc noundef float @first(float noundef %0) #0, !dbg
// CHECK-NEXT: %4 = call noundef float @second(float noundef %3){{$}}
// CHECK-NEXT: %5 = call noundef float %1(float noundef %4){{$}}
// CHECK-NEXT: %6 = call noundef float @second(float noundef %5) [ "tag"(float %0) ]{{$}}
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#caller = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "caller", file = #file, subprogramFlags = Definition>
llvm.func fastcc @first(f32) -> f32
llvm.func @second(f32) -> f32
llvm.func @caller(%x: f32, %code: !llvm.ptr) {
  %a = llvm.call fastcc tail @first(%x) {fastmathFlags = #llvm.fastmath<fast>, no_unwind} : (f32 {llvm.noundef}) -> (f32 {llvm.noundef})
  %b = llvm.call @second(%a) : (f32 {llvm.noundef}) -> (f32 {llvm.noundef}) loc(unknown)
  %c = llvm.call %code(%b) : !llvm.ptr, (f32 {llvm.noundef}) -> (f32 {llvm.noundef}) loc(unknown)
  %d = llvm.call @second(%c) ["tag"(%x : f32)] : (f32 {llvm.noundef}) -> (f32 {llvm.noundef}) loc(unknown)
  llvm.return
} loc(fused<#caller>["a.c":1:1])

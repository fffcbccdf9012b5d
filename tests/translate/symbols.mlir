// run: translate
// CHECK: $shared = comdat largest
llvm.comdat @comdats {
  llvm.comdat_selector @shared largest
}
// CHECK: @declared = external hidden thread_local addrspace(2) global i8
llvm.mlir.global external hidden thread_local @declared() {addr_space = 2 : i32} : i8
// CHECK: @unset = internal global i8 undef
llvm.mlir.global internal @unset() : i8
// CHECK: @merged = common global i8 0
llvm.mlir.global common @merged() : i8
// CHECK: @optional = extern_weak dso_local global i8
llvm.mlir.global extern_weak @optional() {dso_local} : i8
// CHECK: @shared = weak_odr unnamed_addr constant i8 1, section ".ro", comdat, align 64 #0
llvm.mlir.global weak_odr unnamed_addr constant @shared(1 : i8) comdat(@comdats::@shared)
    {alignment = 64, section = ".ro", target_specific_attrs = [["bank", "a \22b\22"]]} : i8
// CHECK: @nearby = global ptr dso_local_equivalent @other_name
llvm.mlir.global @nearby() : !llvm.ptr {
  %nearby = llvm.dso_local_equivalent @other_name : !llvm.ptr
  llvm.return %nearby : !llvm.ptr
}
// CHECK: @other_name = weak alias ptr (), ptr @resolve
llvm.mlir.alias weak @other_name : !llvm.func<ptr ()> {
  %resolve = llvm.mlir.addressof @resolve : !llvm.ptr
  llvm.return %resolve : !llvm.ptr
}
// CHECK: @picked = ifunc void (), ptr @resolve
llvm.mlir.ifunc external @picked : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.func @resolve() -> !llvm.ptr {
  // CHECK: call void @picked()
  llvm.call @picked() : () -> ()
  // CHECK: ret ptr dso_local_equivalent @resolve
  %self = llvm.dso_local_equivalent @resolve : !llvm.ptr
  llvm.return %self : !llvm.ptr
}
// CHECK: attributes #0 = { "bank"="a \22b\22" }

// -----
// run: translate
llvm.comdat @first {
  // expected-note @below {{the first is here}}
  llvm.comdat_selector @twice any
}
llvm.comdat @second {
  // expected-error @below {{repeats the name 'twice'}}
  llvm.comdat_selector @twice samesize
}

// -----
// run: translate
// expected-error @below {{cannot have a NUL byte in the name}}
llvm.func @"cut\00short"()

// -----
// What only LLVM's verifier finds is reported at the symbol.
// run: translate
llvm.mlir.global external @elsewhere() : i8
// expected-error @below {{is refused by LLVM's verifier: Alias must point to a definition}}
llvm.mlir.alias external @here : i8 {
  %elsewhere = llvm.mlir.addressof @elsewhere : !llvm.ptr
  llvm.return %elsewhere : !llvm.ptr
}

// -----
// Variables keep their order, names and types, whichever of them have attributes.
// run: translate
// CHECK: @carrier.1 = external addrspace(3) global %same, align 8
llvm.mlir.global @carrier.1() {addr_space = 3 : i32, alignment = 8} : !llvm.struct<"same", (i8)>
// CHECK: @carrier.0 = global %alike zeroinitializer #0
llvm.mlir.global @carrier.0(#llvm.zero) {target_specific_attrs = ["near"]} : !llvm.struct<"alike", (i8)>
// CHECK: @unsized = external global %hidden
llvm.mlir.global @unsized() : !llvm.struct<"hidden", opaque>
// CHECK: @handle = external global target("spirv.Handle", %same)
llvm.mlir.global @handle() : !llvm.target<"spirv.Handle", !llvm.struct<"same", (i8)>>
// CHECK: @last = external global i8, align 4294967296 #0
llvm.mlir.global @last() {alignment = 4294967296, target_specific_attrs = ["near"]} : i8

// -----
// run: translate
llvm.mlir.global @before() {target_specific_attrs = ["near"]} : i8
// expected-error @below {{does not apply to functions}}
llvm.mlir.global @faulty() {target_specific_attrs = ["nonnull"]} : i8
llvm.mlir.global @after() : i8

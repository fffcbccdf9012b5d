// Every kind of location. One after an op may name an alias that comes later.
// run: opt --allow-unregistered-dialect --mlir-print-debuginfo
module {
"t.a"() {x = loc("n"("g":3:4 to 5:6)),
  y = loc("f.c":1:2)} : () -> () loc(callsite("f.c":1:2 at fused<"m">["a", unknown, "f":1:2 to :9]))
"t.b"() ({
^bb0(%x: i32 loc(#later), %y: i1 loc(unknown)):
  "t.br"()[^bb1] : () -> () loc(fused["a", "a"])
^bb1:
  "t.c"() ({}, {}) : () -> () loc("f":7)
}) : () -> () loc(#later)
} loc(unknown)
#later = loc("late")
// CHECK: #loc = loc(unknown)
// CHECK: #loc1 = loc("f.c":1:2)
// CHECK: #loc4 = loc("g":3:4 to 5:6)
// CHECK: #loc5 = loc("late")
// CHECK: #loc8 = loc("n"(#loc4))
// CHECK: "t.a"() {x = #loc8, y = #loc1} : () -> () loc(#loc9)
// CHECK: "t.b"() ({
// CHECK: ^bb0(%arg0: i32 loc("late"), %arg1: i1 loc(unknown)):
// CHECK: "t.br"()[^bb1] : () -> () loc(#loc2)
// CHECK: ^bb1:  // pred: ^bb0
// CHECK: "t.c"() ({
// CHECK: }, {
// CHECK: }) : () -> () loc(#loc6)
// CHECK: }) : () -> () loc(#loc5)
// CHECK: } loc(#loc)
// CHECK: #loc2 = loc("a")
// CHECK: #loc3 = loc("f":1:2 to :9)
// CHECK: #loc6 = loc("f":7:0)
// CHECK: #loc7 = loc(fused<"m">[#loc2, #loc3])
// CHECK: #loc9 = loc(callsite(#loc1 at #loc7))

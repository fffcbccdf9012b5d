//! Building and changing IR through the generated handles.

use opforge::dialects::llvm::{
    AddOp, ConstantOp, FuncOp, ICmpPredicate, IcmpOp, IntegerBinary, IntegerOverflowFlags,
    ReturnOp, SignatureType,
};
use opforge::{Attribute, Builder, Location, Module, Type};

use super::{context, read, text_of};

#[test]
fn builders_infer_result_types() {
    let mut ir = Module::new(context());
    let body = ir.body();
    let entry = ir.create_block();
    let argument = ir.append_argument(entry, Type::I32, Location::UNKNOWN);
    let name = ir.name("grows");
    let signature = SignatureType::of(&ir, Some(Type::I1), [Type::I32], false);
    let builder = &mut Builder::at_end(&mut ir, body);
    let region = FuncOp::create(builder, name, signature).body(builder);
    builder.append_block(region, entry);
    builder.move_to_end(entry);
    let sum = AddOp::create(builder, argument, argument)
        .set_overflow_flags(builder, IntegerOverflowFlags::NSW)
        .res(builder);
    let is_larger = IcmpOp::create(builder, ICmpPredicate::Sgt, sum, argument).res(builder);
    ReturnOp::create(builder).set_arg(builder, Some(is_larger));

    opforge::verify(&ir).unwrap();
    assert_eq!(
        text_of(&ir),
        "module {
  llvm.func @grows(%arg0: i32) -> i1 {
    %0 = llvm.add %arg0, %arg0 overflow<nsw> : i32
    %1 = llvm.icmp \"sgt\" %0, %arg0 : i32
    llvm.return %1 : i1
  }
}
"
    );
}

const ARITHMETIC: &str = "llvm.func @f(%a: i8) -> i8 {
  %b = llvm.sub %a, %a : i8
  %c = llvm.mul %b, %b : i8
  llvm.return %b : i8
}";

fn first_binary(ir: &Module) -> IntegerBinary {
    ir.root().walk(ir).find_map(|op| op.cast(ir)).unwrap()
}

#[test]
fn an_op_can_be_replaced() {
    let mut ir = read(ARITHMETIC).unwrap();
    let old = first_binary(&ir);
    let result = old.res(&ir);
    let zero = Attribute::integer(&ir, Type::I8, 0);
    assert_eq!(ir.users(result).len(), 2);
    let new = ConstantOp::create(&mut Builder::before(&mut ir, *old), zero, Type::I8).res(&ir);
    ir.replace_all_uses(result, new);
    ir.erase_op(*old);

    assert_eq!(
        (ir.users(result).len(), ir.users(new).len(), old.block(&ir)),
        (0, 2, None)
    );
    opforge::verify(&ir).unwrap();
    assert!(text_of(&ir).contains("{\n    %0 = llvm.mlir.constant(0 : i8) : i8\n    %1 = llvm.mul %0, %0 : i8\n    llvm.return %0 : i8\n"));
}

#[test]
fn the_verifier_finds_a_use_of_an_erased_op() {
    let mut ir = read(ARITHMETIC).unwrap();
    ir.erase_op(*first_binary(&ir));
    let message = opforge::verify(&ir).unwrap_err().to_string();
    assert!(
        message.starts_with("test.mlir:3:17: error: 'llvm.mul' op operand #0 was erased"),
        "{message}"
    );
}

#[test]
fn the_verifier_finds_a_use_of_a_removed_argument() {
    let mut ir = read(ARITHMETIC).unwrap();
    let entry = first_binary(&ir).block(&ir).unwrap();
    ir.remove_arguments(entry);
    ir.append_argument(entry, Type::I8, Location::UNKNOWN);
    let message = opforge::verify(&ir).unwrap_err().to_string();
    assert!(
        message.starts_with("test.mlir:2:17: error: 'llvm.sub' op operand #0 was erased"),
        "{message}"
    );
}

#[test]
fn threads_that_intern_the_same_things_get_the_same_handles() {
    let context = context();
    let intern = || {
        (0..5_000)
            .map(|number| {
                (
                    context.name(number.to_string()),
                    Type::integer(&context, number),
                )
            })
            .collect::<Vec<_>>()
    };
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(intern), scope.spawn(intern)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(first, second);
    assert_eq!(first[4_321].0.text(&context), "4321");
}

#[test]
fn an_erased_op_stays_readable_and_has_no_parent() {
    let mut ir = read(ARITHMETIC).unwrap();
    let erased = first_binary(&ir);
    ir.erase_op(*erased);
    assert_eq!((&*erased.name(&ir), erased.parent(&ir)), ("llvm.sub", None));
    let fault = opforge::verify(&ir).unwrap_err().to_string();
    assert!(
        fault.starts_with("test.mlir:3:17: error: 'llvm.mul' op operand #0 was erased"),
        "{fault}"
    );
}

#[test]
#[should_panic(expected = "index out of bounds")]
fn a_handle_beyond_another_module_panics() {
    let ir = read(ARITHMETIC).unwrap();
    first_binary(&ir).res(&ir).ty(&Module::new(context()));
}

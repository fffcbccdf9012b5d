//! Generated builders, accessors, families and dispatch.

use std::sync::Arc;

use opforge::{Builder, Context, Module, Op, PrintOptions, Source, Type, Value};
use opforge_feature_tests::{DIALECTS, defaults, families, groups, hooks, names};

/// A module with the ops of `build`, which gets an `i32` and an `f32`.
fn built(build: impl FnOnce(&mut Builder, Value, Value)) -> String {
    let source = Source::new("test", "%0:2 = unrealized_conversion_cast to i32, f32");
    let mut ir: Module = opforge::parse(&Arc::new(Context::new(DIALECTS)), source).unwrap();
    let body = ir.body();
    let values: Vec<_> = body.first_op(&ir).unwrap().results(&ir).collect();
    build(&mut Builder::at_end(&mut ir, body), values[0], values[1]);
    opforge::verify(&ir).unwrap();
    opforge::print_to_string(&ir, PrintOptions::default())
}

#[test]
fn builders_take_groups_and_infer_results() {
    let text = built(|builder, int, float| {
        let nested = groups::NestedOp::create(builder, &[&[int, float], &[]]);
        let lengths: Vec<_> = nested.lists(builder).map(<[_]>::len).collect();
        assert_eq!(lengths, [2, 0]);
        assert_eq!(groups::CasesOp::create(builder, 3).arms(builder).len(), 3);
        let segments = groups::SegmentsOp::create(builder, &[float], None);
        assert_eq!(segments.res(builder), None);
        segments.set_first(builder, Some(int));
        let wide = hooks::WidenOp::create(builder, int, 2).unwrap();
        assert_eq!(wide.res(builder).ty(builder), Type::I64);
        let refusal = hooks::WidenOp::create(builder, float, 2).unwrap_err();
        assert_eq!(refusal.message(), "only i32 can be doubled");
    });
    assert!(text.contains("segments first %0#0[%0#1 : f32]"), "{text}");
}

#[test]
fn getters_give_defaults_until_a_setter_runs() {
    let text = built(|builder, _, _| {
        let op = defaults::AllOp::create(builder);
        assert_eq!((op.count(builder), op.exact(builder)), (-3, true));
        assert_eq!(op.label(builder), builder.name("none"));
        assert_eq!(op.side(builder), defaults::Side::Right);
        assert_eq!(op.tags(builder).len(builder), 0);
        assert_eq!(hooks::ScaleOp::create(builder).factor(builder), 0.5);
        op.set_count(builder, 7).set_level(builder, 2);
    });
    assert!(
        text.contains("{count = 7 : i64, level = 2 : ui32}"),
        "{text}"
    );
}

#[test]
fn fields_may_have_the_names_of_rust_keywords() {
    let text = built(|builder, int, _| {
        let op = names::MatchOp::create(builder, int, int, 5);
        assert_eq!((op.r#type(builder), op.self__(builder)), (int, int));
        assert_eq!(op.r#fn(builder).ty(builder), Type::I32);
    });
    assert!(text.contains("names.match %0#0, %0#0, 5 : i32"), "{text}");
}

#[test]
fn any_op_can_be_asked_for_a_family() {
    built(|builder, int, float| {
        let ops: [Op; 3] = [
            *families::AddOp::create(builder, int, int),
            *families::DivOp::create(builder, float, float),
            *families::NopOp::create(builder),
        ];
        let costs = ops.map(|op| op.cast(builder).map(families::Costed::cost));
        assert_eq!(costs, [Some(1), Some(20), None]);
        let signs = ops.map(|op| match op.cast(builder).unwrap() {
            families::AnyOp::Binary(binary) => Some((binary.sign(), binary.rhs(builder))),
            families::AnyOp::Nop(_) => None,
        });
        assert_eq!(signs, [Some(("+", int)), Some(("/", float)), None]);
    });
}

#[test]
fn required_fields_have_setters() {
    let text = built(|builder, int, float| {
        let other = names::MatchOp::create(builder, int, int, 1).r#fn(builder);
        let op = names::MatchOp::create(builder, int, int, 5);
        assert_eq!(builder.users(other), []);
        op.set_self(builder, other).set_builder(builder, 6);
        assert_eq!((op.r#type(builder), op.self__(builder)), (int, other));
        assert_eq!(builder.users(other), [*op]);

        let segments = groups::SegmentsOp::create(builder, &[], None);
        segments
            .set_rest(builder, &[float, float])
            .set_first(builder, Some(int));
        let nested = groups::NestedOp::create(builder, &[]).set_lists(builder, &[&[], &[int]]);
        assert_eq!(Vec::from_iter(nested.lists(builder)), [&[][..], &[int]]);
    });
    assert!(text.contains("names.match %0#0, %1, 6 : i32"), "{text}");
    assert!(
        text.contains("segments first %0#0[%0#1, %0#1 : f32, f32]"),
        "{text}"
    );
}

#[test]
fn successors_have_setters() {
    built(|builder, int, _| {
        let [first, second, third] = [(); 3].map(|()| builder.create_block());
        let jump = groups::JumpOp::create(builder, &[int], first, &[second]);
        jump.set_others(builder, &[first, third])
            .set_likely(builder, second);
        assert_eq!(jump.successors(builder), [second, first, third]);
        assert_eq!(jump.passed(builder), [int]);

        let [changed, other] = [(); 2].map(|()| groups::ForkOp::create(builder, &[]));
        assert_eq!(changed.set_ways(builder, &[third]).ways(builder), [third]);
        assert_eq!(other.ways(builder), []);
        for op in [*jump, *changed, *other] {
            builder.erase_op(op);
        }
    });
}

#[test]
fn debug_shows_the_fields_by_name() {
    built(|builder, int, float| {
        let op = hooks::WidenOp::create(builder, int, 2).unwrap();
        assert_eq!(
            format!("{:?}", op.debug(builder)),
            "hooks.widen { input: Value(0): i32, res: Value(2): i64, step: 2 : i32 }"
        );
        let op = groups::SegmentsOp::create(builder, &[float], None);
        assert_eq!(
            format!("{:?}", op.debug(builder)),
            "groups.segments { rest: [Value(1): f32] }"
        );
    });
}

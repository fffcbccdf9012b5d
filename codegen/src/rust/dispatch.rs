//! `AnyOp`, the enum of all of a dialect's ops.

use super::{Emitter, docs};
use crate::model::{Link, Record};
use crate::names::ident;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// An op's name in the dialect's enums.
pub fn variant(link: &Link) -> Ident {
    ident(link.rust.strip_suffix("Op").unwrap_or(&link.rust))
}

impl Emitter<'_> {
    pub(super) fn dispatch(&self) -> TokenStream {
        let ops = &self.dialect.ops;
        if ops.is_empty() {
            return quote!();
        }
        let case = |op: &Record| {
            op.dispatched_as
                .as_ref()
                .map_or_else(|| variant(&op.link), |family| ident(&family.rust))
        };
        let mut seen = std::collections::HashSet::new();
        let distinct: Vec<_> = ops.iter().filter(|op| seen.insert(case(op))).collect();
        let distinct_cases = distinct.iter().map(|op| case(op));
        let variants = distinct.iter().map(|op| {
            let description = op.dispatched_as.as_ref().map_or_else(
                || format!("`{}`.", op.full_name()),
                |family| format!("Any `{}`.", family.name),
            );
            let docs = docs(&description);
            let case = case(op);
            let handle = self.handle(op.dispatched_as.as_ref().unwrap_or(&op.link));
            quote!(#docs #case(#handle))
        });
        let cases = ops.iter().map(case);
        let positions = ops.iter().map(|op| variant(&op.link));
        quote! {
            /// Any op of the dialect. A `match` with no wildcard stops compiling when the spec gains an op.
            #[derive(Clone, Copy, Debug)]
            pub enum AnyOp {
                #(#variants),*
            }
            rt::dispatch_enum!(AnyOp: #(#distinct_cases),*);
            impl rt::OpView for AnyOp {
                fn from_op(ir: &rt::Module, op: rt::Op) -> Option<Self> {
                    static VIEWS: &[fn(&rt::Module, rt::Op) -> Option<AnyOp>] = &[
                        #(|ir, op| op.cast(ir).map(AnyOp::#cases)),*
                    ];
                    VIEWS[DIALECT.position_of(op.info(ir))?](ir, op)
                }
            }
            enum Position {
                #(#positions),*
            }
        }
    }
}
